//! The source keeps to the drawing in `docs/architecture.md`.

use std::{fs, path::Path};

use regex_lite::Regex;

/// The text of all Rust files in a module of the command.
fn source_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) if path.extension() == Some("rs".as_ref()) => fs::read_to_string(path).unwrap(),
        Err(_) => String::new(),
    }
}

/// The folders in the order of the page's table, which is from the top layer down.
fn layers() -> Vec<String> {
    let page = fs::read_to_string("../docs/architecture.md").unwrap();
    let row = Regex::new(r"(?m)^\| `cli/src/(\w+)/`").unwrap();
    row.captures_iter(&page).map(|found| found[1].to_owned()).collect()
}

#[test]
fn imports_run_only_downwards() {
    let layers = layers();
    let folders =
        fs::read_dir("src").unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(layers.len(), folders.count());

    let import = Regex::new(r"crate::[^;]*").unwrap();
    for (depth, layer) in layers.iter().enumerate() {
        let source = source_of(&Path::new("src").join(layer));
        for above in &layers[..depth] {
            let names_it =
                Regex::new(&format!(r"(crate::\{{?|(?m)^    |, ){above}\b(::|,|\}}|$)")).unwrap();
            let upwards = import.find_iter(&source).find(|found| names_it.is_match(found.as_str()));
            assert!(upwards.is_none(), "{layer} imports {above}: {upwards:?}");
        }
    }
}

#[test]
fn only_the_commands_import_the_finder() {
    // The test above lets a folder import only what is below it.
    assert_eq!(layers()[..2], ["commands", "finder"]);
}

#[test]
fn only_the_reporter_prints() {
    let printing = Regex::new(r"print(ln)?!|anstream::std|\.write_(line|str)\(&").unwrap();
    for layer in layers() {
        let source = source_of(&Path::new("src").join(&layer));
        assert_eq!(printing.is_match(&source), layer == "report", "{layer}");
    }
}
