//! `dimgrade explain`.

use dimgrade_core::Code;
use dimgrade_core::internal::{CODES, CodeExt};

use super::Status;
use super::terminal::{STRONG, Terminal};
use crate::files::Error;

/// With no code, it lists them all.
pub(super) fn explain(name: Option<&str>, terminal: &mut Terminal) -> Result<Status, Error> {
    match name {
        Some(name) => terminal.line(Code::parse(name).map_err(Error::Usage)?.titled_page().trim_end())?,
        None => {
            for code in CODES {
                let name = terminal.styled(STRONG, code.as_str());
                terminal.line(format!("{name}\n    {}", code.summary()))?;
            }
        }
    }
    Ok(Status::Ran)
}
