//! The scripts that are moves. The list is the process's, as types are, since a trial is read with
//! no engine to ask.

use crate::fields::report_once;
use fyrox::{
    core::{log::Log, parking_lot::RwLock, reflect::Reflect, uuid::Uuid, TypeUuidProvider},
    plugin::PluginRegistrationContext,
    scene::base::Base,
    script::{constructor::ScriptConstructorContainer, Script, ScriptTrait},
};
use std::{
    any::Any,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering},
};
use surefoot_core::rules::{Buttons, Move, MoveInfo, MovementState, Mover, Moves};

static REGISTERED: RwLock<Vec<&'static MoveScript>> = RwLock::new(Vec::new());
static DECLARED: AtomicUsize = AtomicUsize::new(0);

/// The rule that is true while each state is shown.
pub(crate) const STATE_RULES: [(&str, MovementState); 9] = [
    ("isGrounded", MovementState::Grounded),
    ("isJumping", MovementState::Jumping),
    ("isFalling", MovementState::Falling),
    ("isSliding", MovementState::Sliding),
    ("isWallSliding", MovementState::WallSliding),
    ("isClimbing", MovementState::Climbing),
    ("isMantling", MovementState::Mantling),
    ("isOnLadder", MovementState::Ladder),
    ("isDead", MovementState::Dead),
];

/// Makes a script a move. Call it in a plugin's `register`, in place of adding the script there.
pub fn register_move<M>(context: &PluginRegistrationContext)
where
    M: Move + ScriptTrait + TypeUuidProvider + Default,
{
    register_move_with(context, M::clone);
}

/// Makes a script a move when the script is not itself the [`Move`]. A script with
/// `InheritableVariable` fields cannot be one, as threads share a move. `settings` builds the move
/// from the script, and is called on every tick.
pub fn register_move_with<S, M>(context: &PluginRegistrationContext, settings: fn(&S) -> M)
where
    S: ScriptTrait + TypeUuidProvider + Default,
    M: Move,
{
    MoveScript::declare(settings).add_to(&context.serialization_context.script_constructors);
}

type PutSettings = Box<dyn Fn(&Script, &mut Moves) -> bool + Send + Sync>;
type SetFields<'a> = &'a mut dyn FnMut(&mut dyn Reflect) -> Result<(), String>;

pub(crate) type Attach = fn(SetFields, Option<&mut Base>) -> Result<(), String>;

/// Makes a script, has its fields set, and adds it to the node if there is one.
pub(crate) fn attach_script<S: ScriptTrait + Default>(
    set_fields: SetFields,
    node: Option<&mut Base>,
) -> Result<(), String> {
    let mut script = S::default();
    set_fields(&mut script)?;
    if let Some(node) = node {
        node.add_script(script);
    }
    Ok(())
}

/// One type of script that is a move.
pub struct MoveScript {
    pub name: &'static str,
    pub info: MoveInfo,
    /// The state machine's rule that is true while it is on.
    pub parameter: String,
    /// Adds a script's move, or takes in its fields again. False for a script of another type.
    pub put: PutSettings,
    pub attach: Attach,
    id: Uuid,
    /// The crate that it is from.
    #[cfg_attr(not(any(unix, windows)), expect(dead_code))]
    assembly: &'static str,
    is_retired: AtomicBool,
    add_constructor: fn(&ScriptConstructorContainer, &str),
}

impl std::fmt::Debug for MoveScript {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

impl MoveScript {
    pub fn declare<S, M>(settings: fn(&S) -> M) -> &'static Self
    where
        S: ScriptTrait + TypeUuidProvider + Default,
        M: Move,
    {
        let mut registered = REGISTERED.write();
        if let Some(known) = registered.iter().find(|known| known.id == S::type_uuid()) {
            return known;
        }
        for button in M::BUTTONS.iter().filter(|button| button.is_extra()) {
            if Buttons::declare(button.name) == Buttons::NONE {
                Log::err(format!(
                    "The button \"{}\" of the move \"{}\" does nothing, as moves may have 32 in all. Have moves share buttons.",
                    button.name, M::NAME
                ));
            }
        }
        let script = Box::leak(Box::new(Self {
            name: std::any::type_name::<S>()
                .rsplit("::")
                .next()
                .unwrap_or_default(),
            info: MoveInfo::of::<M>(),
            parameter: parameter_of(M::NAME),
            put: Box::new(move |script, moves| {
                let script: &dyn Any = &**script;
                let Some(rules) = script.downcast_ref().map(settings) else {
                    return false;
                };
                if let Some(known) = moves.get_mut() {
                    *known = rules;
                } else if !moves.add(rules) {
                    report_once(format!(
                        "Two moves on one character are named \"{}\", so the second does nothing. Give one another NAME.",
                        M::NAME
                    ));
                }
                true
            }),
            attach: attach_script::<S>,
            id: S::type_uuid(),
            assembly: S::type_assembly_name(),
            is_retired: AtomicBool::new(false),
            add_constructor: |scripts, name| {
                scripts.add::<S>(name);
            },
        }));
        script.clash().into_iter().for_each(Log::err);
        registered.push(script);
        DECLARED.fetch_add(1, Ordering::Relaxed);
        script
    }

    /// What is wrong with a name whose rule in the state machine is one of the character's own.
    pub fn clash(&self) -> Option<String> {
        let is_taken =
            |(rule, state): &(&str, _)| *rule == self.parameter && *state != self.info.state;
        (STATE_RULES.iter().any(is_taken) || self.parameter == "isMoving").then(|| {
            format!(
                "The move \"{}\" of {} cannot set `{}`, which every character sets. Give it another NAME.",
                self.info.name, self.name, self.parameter
            )
        })
    }

    pub fn add_to(&self, scripts: &ScriptConstructorContainer) {
        // The engine panics at a script that it has already.
        if !scripts.map().contains_key(&self.id) {
            (self.add_constructor)(scripts, self.name);
        }
    }

    pub fn all() -> Vec<&'static Self> {
        REGISTERED.read().clone()
    }

    pub fn any(mut is_it: impl FnMut(&Self) -> bool) -> bool {
        REGISTERED.read().iter().any(|script| is_it(script))
    }

    /// It goes up whenever the list gains one.
    pub fn count() -> usize {
        DECLARED.load(Ordering::Relaxed)
    }

    /// Drops the moves of a crate whose code is about to be replaced.
    #[cfg(any(unix, windows))]
    pub fn retire_all_of(assembly: &str) {
        for script in REGISTERED
            .write()
            .extract_if(.., |script| script.assembly == assembly)
        {
            script.is_retired.store(true, Ordering::Relaxed);
        }
    }

    /// A retired one must not be given a script, whose fields may now lie otherwise.
    #[inline]
    pub fn is_retired(&self) -> bool {
        self.is_retired.load(Ordering::Relaxed)
    }

    pub fn of(script: &Script) -> Option<&'static Self> {
        Self::with_id(script.id())
    }

    pub fn with_id(id: Uuid) -> Option<&'static Self> {
        REGISTERED
            .read()
            .iter()
            .find(|known| known.id == id)
            .copied()
    }

    pub fn suits(&self, mover: &Mover) -> bool {
        match mover {
            Mover::ThirdPerson(_) => true,
            Mover::Platformer(_) => self.info.works_in_2d,
            Mover::Runner(_) | Mover::Direct(_) => false,
        }
    }

    /// The scripts that it suits, for a message.
    pub fn movers(&self) -> &'static str {
        if self.info.works_in_2d {
            "PlayerMovement or Player2D"
        } else {
            "PlayerMovement"
        }
    }
}

/// "wall_running" is "isWallRunning".
fn parameter_of(name: &str) -> String {
    let letters = name.split('_').flat_map(|word| {
        let mut letters = word.chars();
        letters
            .next()
            .map(|first| first.to_ascii_uppercase())
            .into_iter()
            .chain(letters)
    });
    "is".chars().chain(letters).collect()
}
