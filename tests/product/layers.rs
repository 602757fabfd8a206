//! In both crates, a module imports only from those listed before it. docs/architecture.md has the same lists.

use std::path::Path;

use crate::folder::repository;

#[rustfmt::skip]
const CORE: &[&str] = &[
    "span", "hash", "wording", "scale", "diagnostic", "verdict", "syntax", "number", "units", "math", "record", "read", "settings",
    "model", "rules", "check",
    "answer", "problem", "grade", "formats", "project", "ide", "internal",
];

#[rustfmt::skip]
const SERVER: &[&str] = &[
    "files", "workspace", "generate", "grading", "report", "classroom", "batch", "editor", "lint", "ask", "lsp", "cli",
];

/// The libraries that only one of the server's modules may know.
const CONFINED: &[(&str, &[&str])] = &[
    ("files", &["calamine", "zip", "quick_xml", "roxmltree", "html5gum", "flate2", "atomic_write_file"]),
    ("ask", &["ureq"]),
    ("lsp", &["lsp_types", "tower_lsp", "tokio"]),
    ("cli", &["clap", "anstream", "annotate_snippets", "indicatif", "tracing_subscriber"]),
];

/// The code of each file in a module, without its comments. `super` at a module's top is spelled as `crate`.
fn sources(path: &Path, is_top: bool) -> Vec<String> {
    if let Ok(entries) = path.read_dir() {
        let files = entries.map(|entry| entry.unwrap().path());
        return files.flat_map(|file| sources(&file, is_top && file.ends_with("mod.rs"))).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let own = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = own.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
    vec![if is_top { code.replace("super::", "crate::") } else { code }]
}

/// Each module of a crate, with the code of its files.
fn modules(name: &str) -> Vec<(String, Vec<String>)> {
    let paths = repository().join(name).join("src").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let modules = paths.filter(|path| !path.ends_with("lib.rs") && !path.ends_with("main.rs"));
    modules
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), sources(&path, true)))
        .collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The modules, and the items of the crate's root, that `source` names.
fn imports(source: &str) -> Vec<&str> {
    let paths = source.split("crate::").skip(1).flat_map(|path| match path.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![path],
    });
    paths.filter_map(|path| words(path).next()).collect()
}

fn upward_imports(name: &str, layers: &[&str]) -> Vec<String> {
    let root = std::fs::read_to_string(repository().join(name).join("src/lib.rs")).unwrap();
    let height = |name: &str| {
        let mut exports = root.split("pub use ").skip(1).map(|export| export.split(';').next().unwrap());
        let export = exports.find(|export| words(export).skip(1).any(|word| word == name));
        let module = export.and_then(|export| words(export).next()).unwrap_or(name);
        layers.iter().position(|layer| *layer == module).unwrap_or_else(|| panic!("`{name}` is in no layer"))
    };
    let mut upward = Vec::new();
    for (module, sources) in modules(name) {
        let own = height(&module);
        let higher = sources.iter().flat_map(|source| imports(source)).filter(|name| height(name) > own);
        upward.extend(higher.map(|name| format!("{module} imports {name}")));
    }
    upward
}

#[test]
fn nothing_in_the_core_imports_from_a_higher_layer() {
    assert_eq!(upward_imports("core", CORE), [""; 0]);
}

#[test]
fn nothing_in_the_server_imports_from_a_higher_layer() {
    assert_eq!(upward_imports("server", SERVER), [""; 0]);
}

#[test]
fn a_library_for_one_job_is_used_only_by_the_module_that_has_it() {
    let modules = modules("server");
    for (owner, library) in CONFINED.iter().flat_map(|(owner, all)| all.iter().map(move |one| (owner, one))) {
        let uses_it = |source: &String| source.contains(&format!("{library}::"));
        let users = modules.iter().filter(|(_, sources)| sources.iter().any(uses_it));
        assert_eq!(users.map(|(name, _)| name).collect::<Vec<_>>(), [owner], "{library}");
    }
}

#[test]
fn the_architecture_page_lists_the_servers_modules_in_this_order() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("`server/`")).unwrap();
    let listed = section.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    assert_eq!(listed.collect::<Vec<_>>(), SERVER);
}
