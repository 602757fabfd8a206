//! Numbers with no reading, or with two.

use crate::Diagnostic;
use crate::read::InText;
use crate::syntax::Kind;

page! {
    /// Finds a comma or a second point that leaves the number of a quantity with no reading, or with two.
    ///
    /// ```text
    /// It draws 3,6 kW.
    /// ```
    ///
    /// Write `3.6 kW`, or set `decimal = "comma"`.
}

pub(super) fn fault(quantity: &InText<'_>) -> Option<Diagnostic> {
    let fault = quantity.mention.quantity.numeral.read().err()?;
    let written = fault.span.of(quantity.start.source());
    let style = quantity.start.peek().style;
    let is_set = quantity.start.source()[..fault.span.start].ends_with('{') && !style.math && !style.upright;
    let is_set_apart = quantity.start.source()[..quantity.unit.span.start].ends_with([' ', ',', '~', '{']);
    let is_list = written.matches(',').count() > 1
        || written.split_once(',').is_some_and(|(_, rest)| rest.find('.') == Some(1))
        || quantity.start.kind() == Kind::Open
        || quantity.start.back(1).kind == Kind::Open && (style.math || !is_set_apart)
        || quantity.start.back(1).is_glued(Kind::Minus) && quantity.start.back(2).kind == Kind::Digits
        || quantity
            .start
            .source()
            .get(fault.span.end..quantity.unit.span.start)
            .is_some_and(|gap| gap.contains('.'))
        || is_set;
    let is_english = quantity.lone_word().is_some_and(|word| {
        word.is_any(&["in", "as", "am", "us", "second"]) && !quantity.end.peek().ends_clause()
    });
    // A version, a date or the number of a section, unless the unit is unmistakable.
    let is_version = !written.contains(',')
        && (!is_set_apart
            || quantity.start.back(1).is_any(&["version", "release"])
            || matches!(quantity.start.back(1).kind, Kind::Heading | Kind::End | Kind::Line | Kind::Bullet)
            || quantity.lone_word().is_some_and(|word| word.text.len() == 1 || word.is_any(&["in", "min"])));
    // The herbicide `2,4-D`.
    let is_compound_name = quantity.end.back(2).kind == Kind::Minus
        && quantity.lone_word().is_some_and(|word| word.text.len() == 1);
    let is_date =
        written.rsplit('.').next().is_some_and(|year| year.len() == 4 && year.starts_with(['1', '2']))
            && !written.contains(',');
    (written.contains([',', '.'])
        && !written.contains('/')
        && !is_date
        && !is_list
        && !is_english
        && !is_version
        && !is_compound_name)
        .then_some(fault)
}
