//! Files as people and other tools write them.

mod encoding;
mod layout;
mod loader;
mod not_text;
mod replies;
mod role;
mod tools;

pub use encoding::encoded_like;
pub use layout::Layout;
pub use loader::{Loaded, SETTINGS_FILE, is_root, load, read_settings, stem};
pub use not_text::{binary_kind, why_not_text};
pub use replies::is_cut_off;
pub use role::Role;
pub use tools::has_log_rows;
