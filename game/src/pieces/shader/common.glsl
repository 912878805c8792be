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
bool isCutOut() { return properties.pattern == LADDER || isGate() || properties.pattern == FLAT_COIN; }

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

vec4 cutOutAt(vec2 p)
{
    if (properties.pattern != FLAT_COIN) return isGate() ? gateAt(p) : ladderAt(p);
    p /= 0.9 * halfSize.xy;
    return vec4(length(p) > 1.0 ? INK : coinAt(p), float(length(p) < 1.1));
}
