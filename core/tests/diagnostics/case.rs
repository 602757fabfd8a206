//! One named case, as a test.

use libtest_mimic::{Failed, Trial};
use similar::TextDiff;

use crate::{annotation, expected_failure, input};

#[derive(Clone)]
pub(crate) struct Case {
    /// With the ending that tells its kind of file.
    pub name: String,
    /// The file and line of its header.
    pub place: String,
    /// Why the product does not yet give what the annotations ask for.
    pub known_fault: Option<String>,
    /// Its text, with the annotations that are expected.
    pub annotated: String,
}

impl Case {
    /// Its text, with the annotations that the product gives.
    pub(crate) fn actual(&self, line_ending: &str) -> String {
        let text = annotation::strip(&self.annotated);
        annotation::annotate(&text, &input::findings(&self.name, &text, line_ending))
    }

    pub(crate) fn into_trial(self) -> Trial {
        let Some(reason) = self.known_fault.clone() else {
            return Trial::test(self.name.clone(), move || self.check(str::to_owned));
        };
        let remedy = format!("remove `known fault` from its header at {}, and rewrite it", self.place);
        // Nobody knows yet how a missing diagnostic will be worded.
        expected_failure::trial(self.name.clone(), reason, remedy, move || {
            self.check(annotation::without_wording)
        })
    }

    /// `compared` gives the part of an annotated text that must match.
    fn check(&self, compared: fn(&str) -> String) -> Result<(), Failed> {
        let expected = compared(&self.annotated);
        let differences = |line_ending| {
            let actual = compared(&self.actual(line_ending));
            if actual == expected {
                return None;
            }
            let diff = TextDiff::from_lines(&expected, &actual);
            Some(diff.unified_diff().context_radius(8).header("expected", "actual").to_string())
        };
        let Self { name, place, .. } = self;
        if let Some(diff) = differences("\n") {
            let command = format!("UPDATE_EXPECT=1 cargo test --test diagnostics -- --exact {name}");
            return Err(format!("{place}\n{diff}\nIf the change is right: {command}").into());
        }
        // TOML allows no lone CR.
        let endings = if name.ends_with(".toml") { &["\r\n"][..] } else { &["\r\n", "\r"] };
        match endings.iter().find_map(|ending| Some((ending, differences(ending)?))) {
            Some((ending, diff)) => {
                Err(format!("{place}, only when its lines end in {ending:?}\n{diff}").into())
            }
            None => Ok(()),
        }
    }
}
