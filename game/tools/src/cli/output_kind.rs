//! Tells an earlier output from any other file, by what it holds: an output may have any name.

use super::junit;
use crate::check::{is_graph, is_picture, is_report};
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};
use surefoot::trial::{is_unedited_scene, Trial};

/// How many of its first bytes tell a file that is no trial.
const HEAD: u64 = 64;

#[derive(Clone, Copy)]
pub enum OutputKind {
    Route,
    Recording,
    Trace,
    Scene,
    Report,
    Picture,
    Graph,
    JUnit,
    /// The trial of something that exploring has found.
    Visit,
}

impl OutputKind {
    pub fn option(self) -> &'static str {
        match self {
            Self::Route => "--route",
            Self::Recording => "--record",
            Self::Trace => "--trace",
            Self::JUnit => "--junit",
            Self::Scene => "--save-scene",
            Self::Report | Self::Picture | Self::Graph | Self::Visit => "--report",
        }
    }

    /// What [`Self::may_replace`] accepts, for a message.
    pub fn name(self) -> &'static str {
        match self {
            Self::Route => "an unedited route",
            Self::Recording => "an unedited recording",
            Self::Trace => "a trace",
            Self::Scene => "an unedited scene of a trial",
            Self::Report => "a report",
            Self::JUnit => "a JUnit report",
            Self::Picture => "a picture of a map",
            Self::Graph => "a graph of what needs what",
            Self::Visit => "an unedited trial of a finding",
        }
    }

    /// Whether a regular file is of this kind, or empty, as `mktemp` leaves one.
    pub fn may_replace(self, file: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        File::open(file)?.take(HEAD).read_to_end(&mut head)?;
        let (bytes, head) = (&head, String::from_utf8_lossy(&head));
        Ok(match self {
            _ if head.is_empty() => true,
            Self::Report => is_report(bytes),
            Self::Picture => is_picture(bytes),
            Self::Graph => is_graph(bytes),
            Self::JUnit => head.replace('\r', "").starts_with(junit::HEAD),
            // A route always expects something, and a recording of a bug seldom does.
            Self::Route | Self::Visit => {
                unedited_trial(file).is_some_and(|text| text.contains("[[expect]]"))
            }
            Self::Recording => unedited_trial(file).is_some(),
            Self::Trace => head.starts_with("{\"time\":") && head.contains(",\"feet\":["),
            Self::Scene => {
                head.starts_with("FTAX")
                    && is_unedited_scene(&String::from_utf8_lossy(&std::fs::read(file)?))
            }
        })
    }
}

/// The text of a trial that is just as the program would write it: no person types one so. Git may
/// have changed its line ends.
fn unedited_trial(file: &Path) -> Option<String> {
    let written = Trial::load(file).ok()?.to_toml();
    let text = std::fs::read_to_string(file).ok()?;
    text.lines().eq(written.lines()).then_some(text)
}
