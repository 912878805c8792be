//! Every link leads somewhere, and every page and picture can be come to.

use crate::pages::{pages, read, root, Page};
use core_tests::files_in;
use std::path::{Path, PathBuf};

/// As GitHub makes it.
fn anchor_of(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
    let kept: String = heading.chars().filter(is_kept).collect();
    kept.to_lowercase().replace(' ', "-")
}

fn real_path(path: impl AsRef<Path>) -> Option<PathBuf> {
    root().join(path).canonicalize().ok()
}

/// The file of the repository that a link on a page leads to, if there is one.
fn file_of(page: &Page, link: &str) -> Option<PathBuf> {
    match link.split('#').next()? {
        "" => real_path(&page.path),
        file => real_path(Path::new(&page.path).with_file_name(file)),
    }
}

fn broken_links<'a>(page: &'a Page, pages: &[Page]) -> Vec<&'a str> {
    let leads_somewhere = |link: &str| {
        let Some(file) = file_of(page, link) else {
            return link.contains("://");
        };
        link.split_once('#').is_none_or(|(_, anchor)| {
            let is_target = |other: &&Page| real_path(&other.path).as_ref() == Some(&file);
            let targets = pages.iter().filter(is_target);
            let mut headings = targets.flat_map(|target| &target.headings);
            headings.any(|heading| anchor_of(heading) == anchor)
        })
    };
    let links = page.links.iter().map(String::as_str);
    links.filter(|link| !leads_somewhere(link)).collect()
}

#[test]
fn a_missing_file_picture_or_heading_is_a_broken_link() {
    let text = "# `A` 2.5D game\n[a](#a-25d-game) [b](#b) [c](../dev) [d](gone.md) ![e](gone.png)";
    let page = [Page::parse("docs/README.md", text)];
    assert_eq!(broken_links(&page[0], &page), ["#b", "gone.md", "gone.png"]);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let pages = pages();
    let broken: Vec<_> = pages
        .iter()
        .map(|page| (&page.path, broken_links(page, &pages)))
        .filter(|(_, links)| !links.is_empty())
        .collect();
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_index_lists_every_page_and_some_page_shows_every_picture() {
    let pages = pages();
    let index = real_path("docs/README.md");
    let mut linked = vec![index.clone()];
    for page in &pages {
        let is_index = real_path(&page.path) == index;
        let counts = |link: &&String| is_index || !link.contains(".md");
        let links = page.links.iter().filter(counts);
        linked.extend(links.map(|link| file_of(page, link)));
    }
    let mut lost = files_in("docs");
    lost.retain(|file| !linked.contains(&real_path(file)));
    assert!(lost.is_empty(), "{lost:#?}");
}

#[test]
fn every_page_that_the_code_names_exists() {
    let sources = ["game", "editor", "executor", "tests"].map(files_in);
    let is_rust = |path: &&PathBuf| path.extension().is_some_and(|kind| kind == "rs");
    for source in sources.iter().flatten().filter(is_rust) {
        let code = read(source);
        let words = code.split(|letter: char| !letter.is_alphanumeric() && !"/-.".contains(letter));
        for page in words.map(|word| word.trim_end_matches('.')) {
            let is_page = page.starts_with("docs/") && page.ends_with(".md");
            assert!(!is_page || real_path(page).is_some(), "{source:?}: {page}");
        }
    }
}
