in vec3 point;
in vec3 pointNormal;
in vec3 worldPoint;
in float boxCorners;
flat in vec3 halfSize;
flat in mat3 axes;

// The values of `properties.pattern`, as in look.rs.
const int GROUND = 0;
const int PAVING = 1;
const int CLIMBABLE = 2;
const int HAZARD = 3;
const int MOVING = 4;
const int ONE_WAY = 5;
const int CRATE = 6;
const int PLAIN = 7;
const int LADDER = 8;
const int CHECKPOINT = 9;
const int GOAL = 10;
const int ICE = 11;
const int CONVEYOR = 12;
const int SPRING = 13;
const int COIN = 14;
const int FLAT_COIN = 15;
const int WEDGE = 16;
const int STEPS = 17;
const int GLOBE = 18;
const int DOOR = 19;
const int SLAB = 20;
const int PUSHABLE = 21;
const int CRACKED = 22;
const int PLATE = 23;
const int PAD = 24;
// From here on they are cut out.
const int BARS = 25;
const int KEY = 26;
const int EMBLEM = 27;
const int BEAM = 28;
const int PORTAL = 29;

const vec3 INK = vec3(34, 40, 58) / 255.0;
const vec3 SLATE = vec3(70, 80, 107) / 255.0;
const vec3 MIST = vec3(159, 178, 200) / 255.0;
const vec3 CREAM = vec3(244, 234, 213) / 255.0;
const vec3 SAND = vec3(226, 200, 147) / 255.0;
const vec3 TEAL = vec3(47, 166, 160) / 255.0;
const vec3 AMBER = vec3(240, 161, 60) / 255.0;
const vec3 CORAL = vec3(226, 82, 63) / 255.0;
const vec3 GOLD = vec3(255, 213, 90) / 255.0;
const vec3 SKY = vec3(169, 216, 238) / 255.0;
const vec3 VIOLET = vec3(150, 104, 214) / 255.0;
const vec3 WOOD = vec3(176, 120, 70) / 255.0;

// Ladders and gates are shapes cut out of a thin box, so a longer one has more rungs or pennants.
bool isGate() { return properties.pattern == CHECKPOINT || properties.pattern == GOAL; }
bool isCutOut() { return properties.pattern == LADDER || isGate() || properties.pattern == FLAT_COIN || properties.pattern >= BARS; }

// The alpha of a part that has no thickness. A solid part's is 1, and a hole's 0.
const float CLOTH = 0.6;

// The width nearest to `wanted` of which a whole number fill `span`.
float fitted(float span, float wanted) { return span / max(round(span / wanted), 1.0); }

vec4 ladderAt(vec2 p)
{
    if (halfSize.x - abs(p.x) < 0.09) return vec4(WOOD, 1.0);
    float spacing = fitted(2.0 * halfSize.y, 0.36);
    float fromRung = abs(mod(p.y + halfSize.y, spacing) - spacing / 2.0);
    return vec4(mix(AMBER, SAND, 0.45), float(fromRung < 0.038));
}

vec4 gateAt(vec2 p)
{
    const float POST = 0.16;
    float drop = halfSize.y - p.y;
    float opening = halfSize.x - POST;
    bool isGoal = properties.pattern == GOAL;
    if (abs(p.x) > opening) return vec4(isGoal || drop < 0.2 ? GOLD : WOOD, 1.0);

    float across = p.x + opening;
    if (isGoal) {
        vec2 square = floor(vec2(across, drop - 0.15) / fitted(2.0 * opening, 0.28));
        vec3 color = mod(square.x + square.y, 2.0) < 1.0 ? GOLD : INK;
        return vec4(color, CLOTH * float(square.y >= 0.0 && square.y < 3.0));
    }
    float sag = 0.24 * (1.0 - p.x * p.x / (opening * opening));
    float hang = drop - 0.25 - sag;
    if (abs(hang) < 0.015) return vec4(CREAM, CLOTH);
    float pennant = across / fitted(2.0 * opening, 0.42);
    float tip = 0.45 * (0.9 - 2.0 * abs(fract(pennant) - 0.5));
    return vec4(mod(pennant, 2.0) < 1.0 ? GOLD : CREAM, CLOTH * float(hang > 0.0 && hang < tip));
}

// A coin of radius 1, with a star on it.
vec3 coinAt(vec2 p)
{
    float radius = length(p);
    float fromTip = abs(mod(atan(p.x, p.y + 1e-6) + 0.6283, 1.2566) - 0.6283);
    bool isStar = radius * cos(fromTip - 1.15) < 0.25;
    if (radius > 0.8) return GOLD;
    return isStar ? mix(GOLD, CREAM, 0.8) : radius > 0.72 ? mix(AMBER, WOOD, 0.5) : AMBER;
}

// It is laid out from its foot, so one that shrinks toward its top is seen to rise.
vec4 barsAt(vec2 p)
{
    float height = p.y + halfSize.y;
    float spacing = fitted(2.0 * halfSize.x, 0.36);
    float fromBar = abs(mod(p.x + halfSize.x, spacing) - spacing / 2.0);
    bool isRail = abs(mod(height, 0.9) - 0.4) < 0.055 || halfSize.y - p.y < 0.12;
    if (isRail) return vec4(fromBar < 0.03 ? GOLD : mix(SLATE, AMBER, 0.75), 1.0);
    return vec4(mix(SLATE, MIST, 0.2), float(fromBar < min(0.055, 0.25 * height)));
}

// How far outside a key `p` is, in a square from -1 to 1.
float fromKey(vec2 p)
{
    float bow = abs(length(p - vec2(0.0, 0.48)) - 0.29) - 0.11;
    vec2 shaft = abs(p - vec2(0.0, -0.35)) - vec2(0.09, 0.53);
    vec2 teeth = abs(vec2(p.x - 0.2, abs(p.y + 0.58) - 0.16)) - vec2(0.2, 0.08);
    return min(bow, min(max(shaft.x, shaft.y), max(teeth.x, teeth.y)));
}

vec4 keyAt(vec2 p)
{
    float away = fromKey(p / halfSize.xy);
    return vec4(away > 0.0 ? mix(AMBER, WOOD, 0.6) : away > -0.04 ? AMBER : GOLD, float(away < 0.03));
}

// A diamond with two chevrons.
vec4 emblemAt(vec2 p)
{
    p /= halfSize.xy;
    float away = abs(p.x) + abs(p.y);
    float rise = p.y + 0.8 * abs(p.x);
    bool isChevron = abs(p.x) < 0.3 && abs(abs(rise - 0.12) - 0.17) < 0.085;
    return vec4(away > 0.8 ? GOLD : isChevron ? CREAM : VIOLET, float(away < 0.97));
}

// Rings that rise and grow thin.
vec4 beamAt(vec2 p, float foot)
{
    float height = (p.y - foot) / (2.0 * halfSize.y);
    bool isRing = fract(4.0 * height - 0.7 * properties.time) < 0.36 * (1.0 - height);
    return vec4(mix(VIOLET, SKY, 0.7 * height), float(isRing && height > 0.0 && height < 0.97));
}

// A stone arch, with a whirl in it.
vec4 portalAt(vec2 p)
{
    const float STONE = 0.34;
    float radius = min(halfSize.x, 2.0 * halfSize.y);
    vec2 q = vec2(p.x * radius / halfSize.x, p.y - halfSize.y + radius);
    float depth = radius - (q.y > 0.0 ? length(q) : abs(q.x));
    if (depth < 0.0) return vec4(0.0);
    if (depth < STONE) {
        float along = q.y > 0.0 ? radius * atan(q.y, abs(q.x) + 1e-6) : q.y;
        bool isJoint = fract(along / 0.52) < 0.08 || depth > STONE - 0.04;
        return vec4(mix(SAND, WOOD, isJoint ? 0.7 : 0.12 * mod(floor(along / 0.52), 2.0)), 1.0);
    }
    float whirl = sin(3.0 * atan(p.y, p.x + 1e-6) + 5.0 * length(p) + 2.0 * properties.time);
    vec3 color = mix(mix(INK, VIOLET, 0.55), VIOLET, smoothstep(-0.2, 0.4, whirl));
    return vec4(mix(SKY, color, smoothstep(0.0, 0.9, length(p))), 1.0);
}

vec4 cutOutAt(vec2 p)
{
    switch (properties.pattern) {
        case BARS: return barsAt(p);
        case KEY: return keyAt(p);
        case EMBLEM: return emblemAt(p);
        // The engine's cylinder stands on its origin, and a quad has its own in its middle.
        case BEAM: return beamAt(p, boxCorners > 0.999 ? -halfSize.y : 0.0);
        case PORTAL: return portalAt(p);
    }
    if (properties.pattern != FLAT_COIN) return isGate() ? gateAt(p) : ladderAt(p);
    p /= 0.9 * halfSize.xy;
    return vec4(length(p) > 1.0 ? INK : coinAt(p), float(length(p) < 1.1));
}
