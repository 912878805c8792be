//! A level's size is shown, doubted and corrected, and so are its start and its player.

use super::{hall, with_goal, Desk, SCENE};
use crate::gltf_file::Gltf;
use fyrox::core::TypeUuidProvider;
use surefoot::{Croucher, Dasher};

impl Desk {
    #[track_caller]
    fn corrects(&self, options: &str, status: i32, says: &str) -> String {
        let arguments = ["import", "level", "hall.glb", SCENE].into_iter();
        let arguments: Vec<_> = arguments.chain(options.split_whitespace()).collect();
        self.runs(&arguments, status, says)
    }
}

#[test]
fn an_unlikely_size_is_doubted_and_a_correction_lasts() {
    let (desk, mut file) = (Desk::new(), Gltf::default());
    file.block("Floor", [0.0, 0.0, -100.0], [3000.0, 2000.0, 0.0]);
    desk.write("hall.glb", file.glb());
    let printed = desk.corrects("", 0, "3000.0 m by 100.0 m, and 2000.0 m high");
    assert!(printed.contains("very large") && printed.contains("units=centimetres makes it 30 m"));
    desk.corrects(
        "--set units=Centimetres --set up=z",
        0,
        "30.0 m by 20.0 m, and 1.0 m high",
    );
    assert!(!desk.corrects("", 0, "30.0 m by 20.0 m").contains("Warning"));
    desk.corrects("--set width=1.5", 0, "very small");
    desk.corrects("--set width=auto --set start=5,0,-7", 0, "(5.00, 0.0");
    desk.runs(&["check", SCENE], 0, "no goal");

    let before = desk.files();
    desk.corrects("--set start=NaN,0,0", 2, "an object's name");
    desk.corrects("--set unit=feet", 2, "up, units, width, start, player");
    desk.corrects("--player hall.glb", 2, "a prefab in `data`");
    assert!(desk.files() == before);
    desk.edit(SCENE);
    desk.corrects("--set units=feet", 2, "has been edited");
    desk.corrects("--set up=z", 0, "Kept");
}

#[test]
fn the_player_may_be_a_prefab_with_moves_of_its_own() {
    let (desk, mut body) = (Desk::new(), Gltf::default());
    body.block("Body", [-0.2, 0.0, -0.2], [0.2, 1.7, 0.2]);
    desk.write("body.glb", body.glb());
    desk.write("hall.glb", with_goal(hall()).glb());
    let moves = |moves: &str, status, says| {
        let set = format!("moves={moves}");
        desk.runs(
            &[
                "import",
                "character",
                "body.glb",
                "data/hero.rgs",
                "--set",
                &set,
            ],
            status,
            says,
        );
        let prefab = String::from_utf8(desk.read("data/hero.rgs")).unwrap();
        let ids = [Dasher::type_uuid(), Croucher::type_uuid()];
        ids.map(|id| prefab.matches(&id.to_string()).count())
    };
    assert_eq!(moves("dasher,Croucher", 0, "Dasher, Croucher"), [1, 1]);
    assert_eq!(moves("Flier", 2, "Swimmer"), [1, 1]);
    assert_eq!(moves("Dasher", 0, "Dasher"), [1, 0]);
    desk.corrects("--player data/hero.rgs", 0, "data/hero.rgs");
    let scene = desk.read(SCENE);
    assert!(String::from_utf8_lossy(&scene).contains("\"Body\""));
    desk.runs(&["check", SCENE], 0, "route found");
    desk.corrects("", 0, "data/hero.rgs");
    assert!(desk.read(SCENE) == scene);
}
