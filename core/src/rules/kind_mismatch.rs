//! Quantities that are not what they are called.

use crate::math::quantity::Shape;
use crate::model::customary;
use crate::read::namings::{Naming, is_modifier, kinds_named};
use crate::read::tables::{Column, columns};
use crate::read::{InText, Passage};
use crate::syntax::{Kind, Token};
use crate::wording::quote;
use crate::{Code, Diagnostic, Dimension, Span, Unit};

page! {
    /// Finds a quantity that is not what its sentence or its column's header calls it. Everyday habits, such as a weight
    /// in kilograms, are left alone.
    ///
    /// ```text
    /// The battery stores an energy of 5 kW.
    /// ```
    ///
    /// Write `5 kWh`, or "a power".
}

/// The nouns that are held to their kinds, each with units of the other kinds that people habitually give it in.
#[rustfmt::skip]
const HABITS: &[(&[&str], &[&str])] = &[
    (&["mass", "height", "altitude", "depth", "thickness", "radius", "diameter", "wavelength", "perimeter", "circumference", "area"], &[]),
    (&["volume", "time", "duration", "momentum", "power", "stress", "temperature", "capacitance", "inductance"], &[]),
    (&["enthalpy", "entropy"], &[]),
    // The g of "an acceleration of 3 g" is read as a gram.
    (&["weight", "force", "thrust", "acceleration", "torque"], &["kg"]),
    (&["tension"], &["kg", "V", "Pa"]),
    (&["distance", "length", "work", "frequency"], &["s"]),
    (&["width"], &["s", "Hz", "J", "V", "K", "m/s"]),
    (&["displacement"], &["L", "kg"]),
    (&["period", "pressure"], &["m"]),
    (&["speed"], &["Hz", "s"]),
    (&["velocity", "voltage"], &["Hz"]),
    (&["energy"], &["K", "Hz", "kg"]),
    (&["density"], &["Pa"]),
    (&["current"], &["m/s", "Hz"]),
    (&["charge"], &["kg", "J", "s", "V"]),
    (&["resistance"], &["N", "kg", "Pa"]),
];
/// A unit of any other kind may be a trade's own.
#[rustfmt::skip]
const COMMON: &[&str] = &[
    "kg", "N", "m", "m^2", "L", "s", "Hz", "m/s", "m/s^2", "kg·m/s", "J", "W", "Pa", "kg/m^3", "K", "A", "V",
    "A·s", "ohm", "farad", "H", "J/(kg·K)", "J/(mol·K)",
];
const GRAPHS: &[&str] = &["curve", "graph", "diagram", "plot", "axis", "peak"];
/// Words after a quantity that show it to be whole. Before a noun, it may describe that: "a length of 5 kg chain".
#[rustfmt::skip]
const AFTER_A_QUANTITY: &[&str] = &[
    "and", "or", "at", "in", "on", "to", "for", "with", "when", "while", "which", "that", "so", "but", "if", "is", "are",
    "will", "can", "the", "over", "after", "before", "into",
];

fn is_among(kind: &Dimension, units: &[&str]) -> bool {
    units.iter().any(|unit| Unit::read(unit, &Default::default()).is_ok_and(|unit| unit.dimension() == kind))
}

/// Whether nobody would give what `noun` names in `unit`.
fn refuses(noun: &Naming, unit: &Unit, source: &str) -> bool {
    let (kind, name) = (unit.dimension(), noun.span.of(source).to_lowercase());
    let Some((names, habits)) = HABITS
        .iter()
        .find(|(names, _)| names.iter().any(|own| name.rsplit([' ', '-', '\n']).next() == Some(own)))
    else {
        return false;
    };
    // A way is told in the minutes or hours that it takes, and never in seconds.
    let is_habit =
        || is_among(kind, habits) && !(names[0] == "distance" && name == "distance" && unit.factor() < 60.0);
    // "A cell mass of 7 g/L" leaves out its "per".
    let is_share = || {
        !unit.is_simple()
            && noun.kinds.iter().any(|own| {
                own.times(kind, -crate::units::Power::ONE)
                    .is_some_and(|per| is_among(&per, &["L", "m^2", "kg"]))
            })
    };
    // Particle physics measures everything in electronvolts, a pound may be a force, and `AU` is any arbitrary unit.
    let is_versatile =
        unit.holds_pounds() || unit.holds_electronvolts() || unit.to_string().eq_ignore_ascii_case("au");
    !noun.kinds.contains(kind)
        && !noun.kinds[0].is_dimensionless()
        && !is_versatile
        && is_among(kind, COMMON)
        && !is_habit()
        && !is_share()
}

fn is_whole(quantity: &InText<'_>) -> bool {
    let next = quantity.end.peek();
    let is_verb = next.starts_lowercase()
        && next.text.len() > 1
        && ["s", "ed", "ing"].iter().any(|ending| next.text.ends_with(ending))
        && kinds_named(std::slice::from_ref(next)).is_empty();
    let ends = next.ends_clause() && next.kind != Kind::Other || next.is_any(AFTER_A_QUANTITY) || is_verb;
    // "6 mm in diameter"
    let is_named_after = next.is("in") && !kinds_named(std::slice::from_ref(quantity.end.nth(1))).is_empty();
    quantity.mention.shape == Shape::Alone && ends && !is_named_after && !quantity.unit.is_irregular
}

fn mismatch(quantity: &InText<'_>, name: Span, wanted: &str) -> Diagnostic {
    let (span, source) = (quantity.mention.quantity.span, quantity.start.source());
    let kind = quantity.units().first().map(Unit::kind).unwrap_or_default();
    let message =
        format!("{} is {kind}, but {} calls for {wanted}", quote(span.of(source)), quote(name.of(source)));
    Diagnostic::warning(Code::KindMismatch, span, message).relating_to(Some(name))
}

fn in_sentence(passage: &Passage<'_>, quantity: &InText<'_>) -> Option<Diagnostic> {
    let (noun, symbol) = passage.naming(quantity.start.at)?;
    let suits =
        |letter: &str| customary(letter).map(|customs| customs.iter().any(|own| noun.kinds.contains(own)));
    // In "the volume is 2V", the letter is that volume's symbol.
    let is_letter = |word: &Token<'_>| !word.spaced && word.text.chars().count() == 1 && !word.style.upright;
    let is_symbol =
        quantity.lone_word().is_some_and(|word| is_letter(word) && suits(&word.text) == Some(true));
    let is_its_noun = symbol.is_none_or(|symbol| suits(&symbol.name) != Some(false));
    // A spelling with several readings, such as `pt`, may have yet another.
    let is_wrong =
        matches!(quantity.unit.readings(), [unit] if refuses(&noun, unit, quantity.start.source()));
    // On a graph, a height or an area may be of any kind.
    let is_drawn = || {
        noun.kinds[0].powers().all(|(base, _)| base == "length")
            && quantity.start.tokens().iter().any(|word| word.is_any(GRAPHS))
    };
    // "Power: 3.3 V" and "Current: 16 MHz" may head anything.
    let is_heading = || {
        quantity.start.back(1).kind == Kind::Colon
            && quantity.start.back(2).is_any(&["power", "current", "work", "charge"])
    };
    (is_wrong && is_its_noun && !is_symbol && is_whole(quantity) && !is_drawn() && !is_heading())
        .then(|| mismatch(quantity, noun.span, &noun.kinds[0].kind()))
}

fn in_column(passage: &Passage<'_>, column: &Column) -> Vec<Diagnostic> {
    let [start, end] = [column.header.start, column.header.end].map(|at| passage.cursor().moved_to(at));
    let header = &start.tokens()[column.header.clone()];
    let words = header.iter().take_while(|token| is_modifier(token) && !token.looks_like_variable()).count();
    let noun = passage.noun_before(start.at + words).filter(|_| words > 0);
    let fits = |unit: &Unit| column.units.iter().any(|own| own.dimension() == unit.dimension());
    let mentions = || column.cells.iter().map(|&index| &passage.mentions[index]);
    // The bracket of "Mass (m)" holds a symbol, so a header's unit needs its noun or its other cells to bear it out.
    let is_borne_out = match &noun {
        Some(noun) => column.units.iter().any(|unit| noun.kinds.contains(unit.dimension())),
        None => {
            2 * mentions()
                .filter(|cell| cell.quantity.unit.is_none() || cell.quantity.units().iter().any(fits))
                .count()
                > column.cells.len()
        }
    };
    let fault = |quantity: InText<'_>| {
        // The `M` of `1.3M` is a prefix for the column's unit.
        let is_prefix =
            quantity.lone_word().is_some_and(|word| !word.spaced && word.is_any(&["m", "g", "t"]));
        let mut readings = quantity.unit.readings().iter().filter(|_| quantity.is_plain() && !is_prefix);
        let (unit, header) =
            (readings.next().filter(|unit| !unit.dimension().is_dimensionless())?, end.span_since(start));
        match (column.units.first().filter(|own| is_borne_out && !own.dimension().is_dimensionless()), &noun)
        {
            (Some(own), _) => (!fits(unit)
                && noun
                    .as_ref()
                    .map_or(is_among(unit.dimension(), COMMON), |noun| refuses(noun, unit, start.source())))
            .then(|| mismatch(&quantity, header, &own.kind())),
            (None, Some(noun)) if words == column.header.len() => refuses(noun, unit, start.source())
                .then(|| mismatch(&quantity, header, &noun.kinds[0].kind())),
            _ => None,
        }
    };
    mentions().filter_map(|mention| passage.quantity(mention)).filter_map(fault).collect()
}

pub(super) fn faults(passage: &Passage<'_>) -> Vec<Diagnostic> {
    let quantities = passage.mentions.iter().filter_map(|mention| InText::new(mention, passage.cursor()));
    let in_sentences =
        quantities.filter_map(|quantity| in_sentence(passage, &quantity).filter(|_| !quantity.is_doubtful()));
    in_sentences.chain(columns(passage).iter().flat_map(|column| in_column(passage, column))).collect()
}
