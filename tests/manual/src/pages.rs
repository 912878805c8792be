//! Reads the README, the changelog and the pages under `docs/`.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Their Rust and their commands belong in a user's project, so the tests of `kit` try them in one.
const ABOUT_A_PROJECT: [&str; 2] = ["docs/tutorial.md", "docs/project.md"];

#[derive(Default)]
pub struct Page {
    /// From the repository's root.
    pub path: String,
    pub blocks: Vec<Block>,
    /// The code that stands in sentences and tables.
    pub spans: Vec<String>,
    /// Where its links and images lead.
    pub links: Vec<String>,
    pub headings: Vec<String>,
}

pub struct Block {
    pub line: usize,
    /// The words after its opening fence, of which the first is its language.
    pub tags: Vec<String>,
    pub code: String,
}

impl Block {
    pub fn language(&self) -> &str {
        self.tags.first().map_or("", String::as_str)
    }

    /// What follows `key=` among its tags.
    pub fn value_of(&self, key: &str) -> Option<&str> {
        let mut pairs = self.tags.iter().filter_map(|tag| tag.split_once('='));
        pairs.find_map(|(known, value)| (known == key).then_some(value))
    }
}

impl Page {
    pub fn parse(path: &str, text: &str) -> Self {
        let mut page = Self {
            path: path.to_owned(),
            ..Self::default()
        };
        let mut words = String::new();
        for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    words.clear();
                    let tags = match kind {
                        CodeBlockKind::Fenced(tags) => tags,
                        CodeBlockKind::Indented => "".into(),
                    };
                    page.blocks.push(Block {
                        line: text[..range.start].matches('\n').count() + 1,
                        tags: tags.split_whitespace().map(String::from).collect(),
                        code: String::new(),
                    });
                }
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.last_mut().unwrap().code = words.clone();
                }
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::End(TagEnd::Heading(_)) => page.headings.push(words.clone()),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Text(text) => words += &text,
                Event::Code(code) => {
                    words += &code;
                    page.spans.push(code.to_string());
                }
                _ => {}
            }
        }
        page
    }

    pub fn is_about_a_project(&self) -> bool {
        ABOUT_A_PROJECT.contains(&self.path.as_str())
    }
}

pub fn root() -> PathBuf {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let root = folders.find(|folder| folder.join("Cargo.lock").is_file());
    root.unwrap().to_owned()
}

/// A text file of the repository.
pub fn read(path: impl AsRef<Path>) -> String {
    let path = root().join(path);
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    text.replace("\r\n", "\n")
}

pub fn pages() -> Vec<Page> {
    let files = fs::read_dir(root().join("docs")).unwrap();
    let mut paths: Vec<_> = files
        .map(|file| format!("docs/{}", file.unwrap().file_name().to_string_lossy()))
        .filter(|path| path.ends_with(".md"))
        .chain(["README.md".into(), "CHANGELOG.md".into()])
        .collect();
    paths.sort();
    let page = |path: &String| Page::parse(path, &read(path));
    paths.iter().map(page).collect()
}
