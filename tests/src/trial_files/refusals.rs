//! A file that cannot be used is refused with its name and the key.

use super::SAMPLE;
use crate::support::*;
use surefoot::trial::{save_scene, Simulation, Trial};

#[track_caller]
fn assert_refused(contents: impl AsRef<[u8]>, words: &[&str]) {
    enter_project();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("broken.toml");
    std::fs::write(&path, contents).unwrap();
    let Err(error) = Trial::load(&path).and_then(|trial| trial.run()) else {
        panic!("nothing was said of {words:?}");
    };
    assert_mentions(&error, &["broken.toml"]);
    assert_mentions(&error, words);
}

#[test]
fn each_mistake_is_named() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("seconds = 1", "secs = 1", &["secs", "seconds"]),
        ("seconds = 1", "", &["seconds"]),
        ("seconds = 1", "seconds = 0", &["`seconds`"]),
        ("seconds = 1", "seconds = nan", &["`seconds`"]),
        ("seconds = 1", "seconds = \"1\"", &["`seconds`", "line 3"]),
        ("seconds = 1", "seconds = ''", &["expected a number"]),
        (
            "seconds = 1",
            "seconds =\u{a0}1",
            &["line 3", "special space, U+00A0"],
        ),
        ("seconds = 1", "seconds = 1,5", &["line 3"]),
        ("seconds = 1", "seconds = 1\nseed = -1", &["`seed`"]),
        (
            "seconds = 1",
            "seconds = 1\ncamera_yaw = inf",
            &["`camera_yaw`"],
        ),
        (
            "seconds = 1",
            "seconds = 1\nscene = \"a.rgs\"",
            &["`scene`", "Remove"],
        ),
        ("tick_rate = 60", "tick_rate = 0", &["`tick_rate`"]),
        ("world = \"3d\"", "", &["`world`"]),
        ("\"3d\"", "\"4d\"", &["`world`", "3d"]),
        ("\"3d\"", "\"2d\"", &["`character.feet` needs 2"]),
        ("feet = [0, 0, 0]", "", &["feet"]),
        (
            "feet = [0, 0, 0]",
            "feet = [0, inf, 0]",
            &["`character.feet`"],
        ),
        ("[0.7, 1.8]", "[2, 1]", &["`character.size`"]),
        ("[0.7, 1.8]", "[0, 1]", &["`character.size`"]),
        (
            "PlayerMovement",
            "PlayerMove",
            &["character.PlayerMove", "PlayerMovement"],
        ),
        ("PlayerMovement", "Player2D", &["character.Player2D", "2d"]),
        (
            "PlayerMovement",
            "WallClimber",
            &["character.WallClimber", "PlayerMovement"],
        ),
        (
            "run_speed = 4",
            "speed = 4",
            &["PlayerMovement.speed", "run_speed"],
        ),
        (
            "run_speed = 4",
            "run_speed = -4",
            &["PlayerMovement.run_speed", "0 to 1000"],
        ),
        (
            "run_speed = 4",
            "run_speed = nan",
            &["PlayerMovement.run_speed"],
        ),
        (
            "run_speed = 4",
            "run_speed = 1e300",
            &["PlayerMovement.run_speed"],
        ),
        (
            "run_speed = 4",
            "run_speed = true",
            &["PlayerMovement.run_speed", "a number"],
        ),
        (
            "run_speed = 4",
            "root_motion = 1",
            &["root_motion", "true or false"],
        ),
        (
            "run_speed = 4",
            "controlled_by = \"AI\"",
            &["controlled_by", "Code"],
        ),
        ("run_speed = 4", "camera = 1", &["PlayerMovement.camera"]),
        (
            "box = [40, 1, 40]",
            "box = [40, 1]",
            &["[[solid]] number 1", "`box` needs 3"],
        ),
        ("box = [40, 1, 40]", "box = [40, 0, 40]", &["`box`"]),
        ("box = [40, 1, 40]", "", &["`box`", "exactly one"]),
        (
            "box = [40, 1, 40]",
            "ball = 1\ncylinder = [1, 1]",
            &["exactly one"],
        ),
        ("box = [40, 1, 40]", "ball = -1", &["`ball`"]),
        ("box = [40, 1, 40]", "ball = 1\nmass = 0", &["`mass`"]),
        (
            "box = [40, 1, 40]",
            "ball = 1\nroute = { waypoints = [[1, 2]] }",
            &["`route.waypoints` needs 3"],
        ),
        (
            "box = [40, 1, 40]",
            "ball = 1\nroute = { waypoints = [] }",
            &["`route.waypoints`"],
        ),
        (
            "box = [40, 1, 40]",
            "ball = 1\nroute = { waypoints = [[1, 2, 3]], speed = -1 }",
            &["`route.speed`"],
        ),
        (
            "box = [40, 1, 40]",
            "ball = 1\nmass = 1\nspin = 1",
            &["`mass`", "Keep one"],
        ),
        (
            "box = [40, 1, 40]",
            "ball = 1\nvelocity = [1e9, 0, 0]",
            &["`velocity`"],
        ),
        ("box = [40, 1, 40]", "ball = 1\ntilt = nan", &["`tilt`"]),
        (
            "box = [40, 1, 40]",
            "ball = 1\ncolour = 1",
            &["colour", "solid[0]"],
        ),
        ("at = [0, -0.5, 0]", "", &["`at`"]),
        (
            "[[0, 1, 2]]",
            "[[0, 1, 3]]",
            &["[[solid]] number 2", "`triangles`", "index 3"],
        ),
        ("[[0, 1, 2]]", "[[0, 1, -1]]", &["triangles", "-1"]),
        ("[[0, 1, 2]]", "[[0, 1, 1.5]]", &["triangles", "1.5"]),
        ("[[0, 1, 2]]", "[[0, 1]]", &["`triangles`"]),
        ("[[0, 1, 2]]", "[]", &["`triangles`"]),
        ("[9, 1, 0]", "[9, 1]", &["`points`"]),
        (
            "[1, 4, 0.2]",
            "[1, -4, 0.2]",
            &["[[ladder]] number 1", "`box`"],
        ),
        ("at = [3, 1, 0]", "at = [3]", &["[goal]", "`at`"]),
        ("[goal]", "[[solid]]", &["`goal` is expected"]),
        ("from = 0\n", "from = 2\n", &["[[input]] number 1", "`to`"]),
        ("from = 0\n", "from = -1\n", &["`from`"]),
        ("move = [1, 0]", "move = [1, 0, 0]", &["`move`"]),
        ("hold = []", "hold = [\"fire\"]", &["hold", "fire", "jump"]),
        (
            "from = 0.5",
            "from = 5",
            &["[[expect]] number 1", "no tick"],
        ),
        ("[1.99, 4.01]", "[4, 2]", &["`x`", "[low, high]"]),
        (
            "from = 0.5",
            "from = 1\nspeed = [9, 9]",
            &["`speed`", "two rows"],
        ),
        ("[1.99, 4.01]", "[4]", &["`x`"]),
        (
            "\"grounded\"",
            "\"flying\"",
            &["state", "flying", "grounded"],
        ),
        ("[\"grounded\"]", "[]", &["`state`"]),
        (
            "goal = true",
            "[[expect]]\nfrom = 0.5",
            &["[[expect]] number 2", "nothing"],
        ),
    ];
    for (right, wrong, words) in cases {
        assert!(SAMPLE.contains(right));
        assert_refused(SAMPLE.replacen(right, wrong, 1), words);
    }
}

#[test]
fn what_2d_does_not_have_is_refused() {
    let flat = "world = \"2d\"\nseconds = 1\n[character]\nfeet = [0, 0]\n";
    let cases: [(&str, &[&str]); 6] = [
        ("", &["exactly one of the scripts"]),
        (
            "Player2D = {}\nRunnerJump = {}",
            &["exactly one of the scripts"],
        ),
        ("Player2D = 1", &["character.Player2D", "table"]),
        (
            "RunnerJump = { max_jumps = 1.5 }",
            &["max_jumps", "whole number"],
        ),
        ("Player2D = {}\n[[expect]]\nz = [0, 1]", &["`z`", "2D"]),
        (
            "Player2D = {}\n[[solid]]\nball = 1\nat = [0, 0]\nyaw = 9",
            &["`yaw`", "2D"],
        ),
    ];
    for (rest, words) in cases {
        assert_refused(flat.to_owned() + rest, words);
    }
}

#[test]
fn a_trial_past_a_limit_is_refused_before_it_is_played() {
    assert_refused(
        SAMPLE.replace("seconds = 1", "seconds = 1e9"),
        &["`seconds`", "33333"],
    );
    assert_refused("#".repeat(33 << 20), &["32 MB"]);
    assert_refused("# é\n".repeat(7 << 20), &["32 MB"]);
    let solids = "[[solid]]\nball = 1\nat = [0, 0, 0]\n".repeat(20_000);
    assert_refused(SAMPLE.to_owned() + &solids, &["`solid`", "20000"]);
    let long = SAMPLE.replace("seconds = 1", "seconds = 30000");
    assert_refused(
        long + &"[[input]]\n".repeat(60),
        &["`input`", "ticks in all"],
    );
    assert_refused(format!("seconds = {}", "[".repeat(100_000)), &["line 1"]);
}

#[test]
fn a_file_that_is_missing_or_is_not_text_is_refused() {
    assert_refused(b"\xff\xfes\0e\0", &["UTF-8"]);
    assert_refused("", &["seconds"]);
    for path in ["no/such/trial.toml", "tests"] {
        let error = Trial::load(path).unwrap_err().to_string();
        assert!(
            error.starts_with(path) && !error.contains("UTF-8"),
            "{error}"
        );
    }
}

#[test]
fn a_scene_that_is_missing_damaged_or_has_no_character_is_refused() {
    let of_scene = |path: &str| format!("seconds = 1\nscene = '{path}'");
    assert_refused(of_scene("data/none.rgs"), &["`scene`", "data/none.rgs"]);
    assert_refused(of_scene("data"), &["`scene`", "not a file"]);
    assert_refused(
        of_scene("Cargo.toml"),
        &["`scene`", "not a whole Fyrox scene"],
    );
    assert_refused(of_scene("data/prefabs/pieces/block.rgs"), &["no character"]);

    let whole = std::fs::read("data/prefabs/pieces/block.rgs").unwrap();
    let (folder, mut simulation) = (tempfile::tempdir().unwrap(), Simulation::new());
    let path = folder.path().join("cut.rgs");
    for length in [0, 3, 9, 100, whole.len() / 2, whole.len() - 40] {
        std::fs::write(&path, &whole[..length]).unwrap();
        assert_mentions(
            simulation.open(&path).unwrap_err(),
            &["cut.rgs", "Save it again"],
        );
    }
}

#[test]
fn a_scene_with_a_collider_that_is_not_finite_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odd.rgs");
    save_scene(&mut trial(SAMPLE).build_scene().unwrap(), &path).unwrap();
    let whole = std::fs::read_to_string(&path).unwrap();
    // The floor's size, and its place.
    for (right, wrong) in [
        (":20; 0.5; 20>", ":20; inf; 20>"),
        (":0; -0.5; 0>", ":NaN; -0.5; 0>"),
    ] {
        assert!(whole.contains(right));
        std::fs::write(&path, whole.replace(right, wrong)).unwrap();
        let error = Simulation::new().open(&path).unwrap_err();
        assert_mentions(error, &["odd.rgs", "\"Solid 1\"", "NaN or infinity"]);
    }
}
