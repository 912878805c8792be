//! `executor check --explore`, and the files that it writes.

use crate::judging::{assert_exits, folder};
use serde_json::Value;
use std::fs;

const PIT: &str = r#"
world = "3d"
seconds = 1
character = { feet = [0, 0, 0], PlayerMovement = {} }
solid = [
  { box = [4, 6, 2], at = [0, -3, 0] }, { box = [2, 1, 2], at = [3, -4, 0] },
  { box = [1, 14, 4], at = [4.5, 0, 0] }, { box = [1, 14, 4], at = [-2.5, 0, 0] },
  { box = [8, 14, 1], at = [1, 0, 1.5] }, { box = [8, 14, 1], at = [1, 0, -1.5] },
]
goal = { box = [1, 1, 1], at = [-1.5, 0.5, 0] }
"#;

#[test]
fn a_report_has_each_finding_with_a_trial_and_a_picture_beside_it() {
    let folder = folder();
    fs::write(folder.path().join("pit.toml"), PIT).unwrap();
    assert_exits(&folder, &["check", "pit.toml"], 0, "route found");
    // The second run replaces the first one's files.
    for _ in 0..2 {
        assert_exits(
            &folder,
            &["check", "pit.toml", "--explore", "--report", "out.json"],
            1,
            "trap: the player can get to",
        );
    }
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let report: Value = serde_json::from_slice(&read("out.json")).unwrap();
    let finding = &report["findings"][0];
    assert_eq!(
        (&finding["kind"], &finding["at"][1]),
        (&"trap".into(), &(-3.49).into()),
        "{report}"
    );
    assert_exits(
        &folder,
        &["trial", finding["trial"].as_str().unwrap()],
        0,
        "",
    );
    assert!(read("out.png").starts_with(b"\x89PNG"));

    assert_exits(
        &folder,
        &["check", "good.toml", "--explore", "--report", "out.json"],
        0,
        "explored about",
    );
    let report: Value = serde_json::from_slice(&read("out.json")).unwrap();
    assert_eq!(report["findings"], Value::Array(Vec::new()));
}

#[test]
fn a_report_and_its_picture_replace_nothing_else() {
    let folder = folder();
    for (name, says) in [
        ("mine.json", "not a report"),
        ("art.png", "not a picture of a map"),
    ] {
        let file = folder.path().join(name);
        fs::write(&file, "{}").unwrap();
        let report = name.replace(".png", ".json");
        assert_exits(
            &folder,
            &["check", "good.toml", "--explore", "--report", &report],
            2,
            says,
        );
        assert_eq!(fs::read_to_string(file).unwrap(), "{}");
    }
    assert_exits(
        &folder,
        &["check", "--explore", "--report", "good.toml", "far.toml"],
        2,
        "not a report",
    );
}
