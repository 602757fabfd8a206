//! A problem's `symbols`: a table, or in a cell its text, `g: m/s^2, h: m`.

use crate::math::symbolic::canonical;
use crate::read::declarations::{dimension_of, entries};
use crate::record::Node;
use crate::settings::{declared_name, symbols};
use crate::units::Notation;
use crate::wording::quote;
use crate::{Diagnostic, Dimension, Span};

pub(crate) type Declared = Vec<(String, Dimension)>;

/// A list, or a text that gives no units, is the data set's own.
pub(super) fn read(node: &Node<'_>, notation: &Notation) -> Result<Declared, Diagnostic> {
    let declared = match (node.table(), node.text().map(|text| text.as_str().trim())) {
        (Some(_), _) => symbols(node, notation)?,
        (_, Some(text)) if text.contains([':', '=']) => {
            in_cell(text, notation).map_err(|fault| fault.at(node.span()))?
        }
        _ => Vec::new(),
    };
    Ok(declared.into_iter().map(|(name, kind)| (canonical(&name), kind)).collect())
}

fn in_cell(text: &str, notation: &Notation) -> Result<Declared, Diagnostic> {
    let text =
        text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).unwrap_or(text).replace(';', ",");
    let entry = |entry: Span| {
        let Some((name, unit)) = entry.of(&text).split_once([':', '=']) else {
            let message =
                format!("{} in `symbols` has no unit; write it as in `k: N/m`", quote(entry.of(&text)));
            return Err(Diagnostic::invalid(entry, message));
        };
        let [name, unit] = [name, unit].map(|own| own.trim().trim_matches('"'));
        Ok((declared_name(&name.replace(r"\\", r"\"), entry)?, dimension_of(unit, notation)?))
    };
    entries(&text, Span::new(0, text.len())).filter(|own| own.start < own.end).map(entry).collect()
}
