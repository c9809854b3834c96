//! What builds on what, read from the paths in the source.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project_file;

/// The modules of `src/`. Outside its tests, each may use only those before it.
const ORDER: &str = "maze control budget spec process answer error reduction backend graph lp sat method \
                     proof portfolio solver generate lab cli fuzz";

fn source_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| source_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().filter(|&end| end == "rs").map(|_| path.into())),
    }
}

/// The text of a file without its comments and its module of tests.
fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|&line| line != "mod tests {");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The first name of each path in `tree`, which is `a::b ...` or `{a::b, c} ...`.
fn first_names(tree: &str) -> Vec<&str> {
    fn name(path: &str) -> &str {
        path.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap()
    }
    if !tree.starts_with('{') {
        return vec![name(tree)];
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (at, character) in tree.char_indices() {
        depth += i32::from(character == '{') - i32::from(character == '}');
        match (depth, character) {
            (0, _) => break,
            (1, '{' | ',') => names.push(name(&tree[at + 1..])),
            _ => {}
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The names at the crate's root that `code` uses, in a module `depth` levels below it.
fn root_names(code: &str, depth: usize) -> BTreeSet<&str> {
    let roots = ["crate::".to_owned(), "super::".repeat(depth)];
    let trees = roots.iter().flat_map(|root| {
        code.match_indices(root.as_str()).map(|(at, root)| &code[at + root.len()..])
    });
    trees.flat_map(first_names).collect()
}

/// Each use of a name at the root from outside tests, as the file, its module and the name.
fn uses() -> Vec<(PathBuf, String, String)> {
    let src = project_file("src");
    let mut uses = Vec::new();
    for file in source_files(&src) {
        let path = file.strip_prefix(&src).unwrap().with_extension("");
        let mut modules: Vec<_> = path.iter().map(|part| part.to_str().unwrap()).collect();
        modules.retain(|&module| module != "mod");
        let is_test = modules.iter().any(|module| module.ends_with("tests"));
        if !is_test && !["lib", "main", "oracle"].contains(&modules[0]) {
            for name in root_names(&code_of(&file), modules.len()) {
                uses.push((path.clone(), modules[0].to_owned(), name.to_owned()));
            }
        }
    }
    assert!(uses.len() > 100);
    uses
}

/// The module of each public name.
fn public_names() -> HashMap<String, String> {
    let code = code_of(&project_file("src/lib.rs"));
    let exports = code.split("\npub use ").skip(1).map(|export| export.split_once("::").unwrap());
    let pairs = exports.flat_map(|(module, tree)| {
        first_names(tree).into_iter().map(move |name| (name.into(), module.into()))
    });
    pairs.collect()
}

#[test]
fn the_commands_use_only_the_public_api_and_the_workbench() {
    let public = public_names();
    let mut faults = uses();
    faults.retain(|(_, module, name)| {
        module == "cli" && !public.contains_key(name) && !["cli", "lab"].contains(&&**name)
    });
    assert_eq!(faults, []);
}

#[test]
fn each_module_builds_only_on_those_before_it() {
    let public = public_names();
    let rank = |module: &str| {
        let rank = ORDER.split_whitespace().position(|listed| listed == module);
        rank.unwrap_or_else(|| panic!("`{module}` has no place in ORDER"))
    };
    let mut faults = uses();
    // `oracle` exists only in tests.
    faults.retain(|(_, module, name)| {
        name != "oracle" && rank(public.get(name).unwrap_or(name)) > rank(module)
    });
    assert_eq!(faults, []);
}

#[test]
fn every_form_of_path_is_seen() {
    let code = "use crate::{a::{b, c}, D,\n};\nuse super::super::e::F; super::g(); crate::h::i()";
    assert_eq!(Vec::from_iter(root_names(code, 2)), ["D", "a", "e", "h"]);
}
