//! Files in and out: text, workbooks, banks and logs as typed rows, and writing that loses nothing.

pub(crate) mod bank;
mod data;
pub(crate) mod html_page;
pub(crate) mod inspect_log;
pub(crate) mod limits;
pub(crate) mod recognise;
mod role;
mod superscript;
pub(crate) mod text;
pub(crate) mod time;
mod trouble;
pub(crate) mod visible;
pub(crate) mod walk;
pub(crate) mod workbook;
pub(crate) mod write;

pub(crate) use data::Data;
pub(crate) use role::{Claim, Role, TextFile, stem};
pub(crate) use trouble::{Error, Notice, Notify};
