//! Every margin and threshold of the movement, with its reason. Lengths are in metres, times in
//! seconds, and a "normal's `y`" is the cosine of a surface's slope.

// How a body rests

/// The gap that a resting body keeps: more than the 2 mm at which the engine starts its own contact.
pub const SKIN: f64 = 0.005;
/// An overlap of the skin that is not worth correcting.
pub const SLOP: f64 = 2.5e-4;
/// Within this of its resting distance, a body touches a surface.
pub const TOUCH: f64 = 1e-3;
/// A blocked body that would move less than this stays exactly still.
pub const STILL: f64 = 1e-4;
/// Surfaces this near are listed with those that touch, since a correction may bring them in.
pub const NEAR: f64 = 0.02;
/// A query reaches this far past a tick's move, so that the probes at its end need no second one.
pub const QUERY_MARGIN: f64 = 0.03;
/// And this much further down than a step, for the slope that may follow it.
pub const QUERY_DEPTH: f64 = 0.15;
/// A body that is put down by eye, no higher than this above a floor, stands on it at once.
pub const PLACED_BY_EYE: f64 = 0.03;

// What a surface is, by its normal's `y`

/// Below this, a surface ends a jump. A steeper one only turns it.
pub const CEILING: f64 = -0.7;
/// Below this, an underside is flat, and so has a corner that a head can be nudged round.
pub const FLAT_CEILING: f64 = -0.99;
/// Below this, a surface over a step leaves no headroom.
pub const OVERHEAD: f64 = -0.3;
/// Within this of zero, a surface is a wall and no slope to slide on.
pub const WALL: f64 = 0.05;
/// Above this, a surface bears some of a body's weight.
pub const BEARING: f64 = 0.01;
/// Above this, it may wedge a body against a wall that is nearly parallel to it.
pub const WEDGING: f64 = 1e-4;
/// From this up, a surface is the top of a one-way platform.
pub const ONE_WAY_TOP: f64 = 0.5;
/// A surface is followed as no steeper than this, so that an edge's normal flings nothing.
pub const STEEPEST_FOLLOWED: f64 = 0.1;
/// The least that a clearance is divided by to give a rise, since an upright wall has none.
pub const STEEPEST_RISER: f64 = 1e-3;
/// A 2D side within this of upright makes no corner with the upright beside it.
pub const UPRIGHT_SIDE: f64 = 0.2;
/// A 2D side within this of level ends as a floor does, and holds no box that is past its end.
pub const NEARLY_LEVEL: f64 = 0.02;

/// A normal's part that is smaller than this is a 32-bit rotation's noise.
pub const AXIS_ALIGNED: f64 = 1e-3;

/// A 2D wall stops a run where its normal opposes it by more than this.
pub const HEAD_ON: f64 = 0.9;

// Limits that designers build to

/// A slope built at exactly the limit is over it by this many degrees, however it was rounded.
pub const SLOPE_LIMIT_DEGREES: f64 = 0.01;
/// An overhang built at exactly the limit is within it by this many degrees.
pub const OVERHANG_LIMIT_DEGREES: f64 = 0.05;
/// A step built at exactly the step height is climbed, however its size was rounded.
pub const STEP_ALLOWANCE: f64 = 0.002;
/// A step's top is first looked for this far behind its edge: inside even a thin lip.
pub const STEP_INSET: f64 = 0.004;
/// The ground before a step is first looked for this far out: clear of its riser.
pub const STEP_OUTSET: f64 = 0.01;
/// Contacts this close are at the same step, which a substep meets a little further on in each round.
pub const SAME_STEP: f64 = 0.02;
/// That is, if the ways out from them have a product over this: 11 degrees.
pub const SAME_RISER: f64 = 0.98;
/// Parts that are this close are joined: tiles and triangles far from the origin are rounded by less.
pub const SEAM: f64 = 1e-3;
/// Normals whose product is over this are one surface's: it is what 32-bit corners leave of a plane.
pub const SAME_NORMAL: f64 = 1.0 - 1e-6;
/// A one-way platform holds a body that is no further than this under its top.
pub const ONE_WAY_GRIP: f64 = 0.004;
/// A ladder that stops this far short of a floor's top still reaches it.
pub const LADDER_SHORTFALL: f64 = 0.1;
/// Ladder pieces whose ends are this close are one ladder.
pub const LADDER_JOINT: f64 = 0.15;
/// Parts that are this close, one above the other, are one floor.
pub const FLOOR_JOINT: f64 = 0.02;

// Meshes

/// Neighbours that are out of one plane, or of one line, by less than this are made one face.
pub const FLAT: f64 = 1e-5;
/// However many are joined, a face is no further than this from what is drawn.
pub const MOST_FLATTENED: f64 = 1e-4;
/// In a clump, what stands less than this before a nearer surface's plane is more of that surface.
pub const HIDING_DEPTH: f64 = 1e-4;
/// So is what rises from it by less than this for each metre across: about 17 degrees round a capsule.
pub const HIDING_GRADE: f64 = 0.15;
/// A clump's faces that are this equally near are not told apart: a wall has many.
pub const EQUALLY_NEAR: f64 = 2e-5;
/// A search of clumps holds for a body within this of where it was made.
pub const SEARCH_HOLDS: f64 = 1.5e-3;
/// So a surface that is not the nearest is sought this far off, and a body that is deeper has yet to move.
pub const SEARCH_MARGIN: f64 = 4e-3;
/// An edge in a clump is no edge where its normal and its face's have a product over this: 8 degrees.
pub const SMOOTH: f64 = 0.99;

// Moves and surfaces

/// The fastest that a move may send a body, in metres a second: an impulse has the same limit.
pub const FASTEST_MOVE: f64 = 1e3;
/// The furthest that a move may look. A cast gathers all that is round its way.
pub const LONGEST_CAST: f64 = 1e3;
/// A speed that dies away is over below this, in metres a second: it would never quite end.
pub const SPEED_AT_REST: f64 = 1e-3;
/// Swimming starts this far under the floating depth and ends this far over it, so it cannot flicker.
pub const WATERLINE: f64 = 0.01;
/// Boxes of water that are this close are one pool: designers place them by eye.
pub const WATER_JOINT: f64 = 0.02;

// Input

/// A stick shorter than this grabs nothing: a worn one rests a little off its centre.
pub const FIRM_PUSH: f64 = 0.2;
/// A stick points along a direction from this share of its length: within 60 degrees of it,
/// however the direction was rounded.
pub const POINTING: f64 = 0.5 - 1e-5;
/// A stick is more along a direction than across it from this ratio, so that two keys held
/// together are not, however the direction was rounded.
pub const PAST_DIAGONAL: f64 = 1.01;

/// Moves that differ by less than this share are the same, as under a stick held by hand.
pub const SAME_MOVE: f64 = 0.25;

// The solver

/// A surface this nearly parallel to the ways that a body may move cannot be escaped along them.
pub const LEAST_LEVERAGE: f64 = 0.004;
/// A point that is no further than this behind a plane is on it.
pub const ON_PLANE: f64 = 1e-8;
/// Planes whose normals' cross product, squared, is less than this are parallel.
pub const PARALLEL_SQUARED: f64 = 1e-12;
/// A face wins a tie of this size with its neighbour's edge.
pub const FACE_BIAS: f64 = 1e-7;
/// Upward wins a tie of this size between ways out of a solid.
pub const UPWARD_BIAS: f64 = 1e-6;
/// Of surfaces that are this equally near, a climber keeps the one most like the last.
pub const HANDHOLD_BIAS: f64 = 1e-3;

// Rounding

/// What 64-bit arithmetic may lose of a length.
pub const ROUNDING: f64 = 1e-9;
/// What a 32-bit place or rotation may be out by.
pub const ROUNDING_32: f64 = 1e-6;
/// The share of a coordinate that a few 32-bit roundings may lose.
pub const SHARE_LOST_32: f64 = 2.4e-7;
/// A face or an edge that leans by less than this is upright, but for its 32-bit corners.
pub const UPRIGHT_32: f64 = 3e-6;
/// Time is summed from 32-bit ticks, so a period of a whole number of them needs this slack.
pub const TIME_ROUNDING: f64 = 1e-5;
/// A squared length or area that is too small to divide by.
pub const DEGENERATE_SQUARED: f64 = 1e-18;
/// A vector shorter than this, squared, has no direction worth following.
pub const NO_DIRECTION_SQUARED: f64 = 1e-8;
/// A distance too short to give a normal: a cast has arrived, or a capsule's axis is inside.
pub const NO_DISTANCE: f64 = 1e-5;
/// A ray has this radius, so that it has a normal where it ends.
pub const RAY_RADIUS: f64 = 5e-4;
/// A cast's query is this much wider than its shape, to find what it only grazes.
pub const CAST_MARGIN: f64 = 1e-4;
/// Nothing is further out than this: a tree's 32-bit boxes would overflow.
pub const FURTHEST_PLACE: f64 = 1e8;
/// A spring this near to its target, and this slow, is there: it would never quite arrive.
pub const SPRING_AT_REST: f64 = 1e-3;
pub const SPRING_RATE_AT_REST: f64 = 5e-2;
/// A smoothing time shorter than this is none, and is not divided by.
pub const NO_SMOOTHING: f64 = 1e-4;

/// The most that a place on a ledge is above the surface, as a share of the body's radius.
pub const HIGHEST_LIFT: f64 = 1.2;
