//! The built program from outside: its commands, and its server over real standard input and output.
#![allow(clippy::unwrap_used)]

mod ask;
mod banks;
#[cfg(target_os = "linux")]
mod bounds;
mod class;
mod client;
mod code_actions;
mod commands;
mod corpus;
mod coverage;
mod documents;
mod editing;
mod edits;
mod feedback;
mod files;
mod folder;
mod layers;
mod limits;
mod linting;
mod log;
mod logs;
#[cfg(unix)]
mod manual;
mod mending;
mod network;
mod platforms;
mod projects;
mod protocol;
mod report;
mod review;
mod revisions;
mod rules;
mod sheets;
mod symbols;
mod templates;
mod unread;
mod workbooks;
mod workspace;
#[cfg(unix)]
mod writing;
