//! The results of a command over several files, and their form as JUnit XML, which CI services show.

use super::{
    output_kind::OutputKind,
    outputs,
    report::{Failure, Status},
};
use crate::xml::escaped;
use std::{
    path::{Path, PathBuf},
    time::Instant,
};

pub const HEAD: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";

/// How one file was judged.
pub struct Judgement {
    pub status: Status,
    pub text: String,
}

struct Case<'a> {
    file: &'a Path,
    judgement: Judgement,
    seconds: f64,
}

/// Judges each file, goes on after those that cannot be used, and writes `junit` if there is one.
pub fn judge_each(
    command: &str,
    files: &[PathBuf],
    junit: &Option<PathBuf>,
    judge: impl Fn(&Path) -> Result<Judgement, Failure>,
) -> Result<Vec<Status>, Failure> {
    let files = files.iter().map(PathBuf::as_path);
    outputs::check(files.clone(), [(OutputKind::JUnit, junit)])?;
    let cases = Vec::from_iter(files.map(|file| {
        let began = Instant::now();
        let judgement = judge(file).unwrap_or_else(|failure| Judgement {
            text: failure.to_string(),
            status: failure.report(),
        });
        Case {
            file,
            judgement,
            seconds: began.elapsed().as_secs_f64(),
        }
    }));
    if let Some(out) = junit {
        outputs::write(out, to_xml(command, &cases))?;
    }
    Ok(cases.iter().map(|case| case.judgement.status).collect())
}

fn to_xml(command: &str, cases: &[Case]) -> String {
    let count = |status| {
        let statuses = cases.iter().map(|case| case.judgement.status);
        statuses.filter(|own| *own == status).count()
    };
    let mut xml = format!(
        "{HEAD}  <testsuite name=\"{command}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" time=\"{:.3}\">\n",
        cases.len(),
        count(Status::Failed),
        count(Status::Unusable),
        cases.iter().map(|case| case.seconds).sum::<f64>(),
    );
    for case in cases {
        let Judgement { status, text } = &case.judgement;
        let message = escaped(text.lines().next().unwrap_or_default());
        let (name, text) = (escaped(&case.file.to_string_lossy()), escaped(text));
        let result = match status {
            Status::Success => format!("<system-out>{text}</system-out>"),
            Status::Failed => format!("<failure message=\"{message}\">{text}</failure>"),
            Status::Unusable => format!("<error message=\"{message}\">{text}</error>"),
        };
        xml += &format!(
            "    <testcase classname=\"{command}\" name=\"{name}\" file=\"{name}\" time=\"{:.3}\">\n      \
             {result}\n    </testcase>\n",
            case.seconds
        );
    }
    xml + "  </testsuite>\n</testsuites>\n"
}
