// The colours of solid surfaces. Lengths are in metres and colours in sRGB.

// Steeper than this, in degrees, is a wall and no longer a slope.
const float WALL_ANGLE = 80.0;

// As in piece.shader. It also bounds the loops, whatever a material says.
const int MOST_FIELDS = 16;

// The length of one pixel on the surface.
float pixel;
// Against the gravity that a character would have here.
vec3 up;

struct Face {
    vec2 at;       // from the top corner, if it is a box's face
    vec2 toEdge;   // large if it is not
    float angle;   // degrees from level
    bool isSide;   // of the node, however the node is turned
    bool isBox;
};

float random(vec2 cell) { return fract(sin(dot(mod(cell, 97.0), vec2(12.9, 78.2))) * 4375.85); }

// 1 where `value` is under `limit`, with an edge one pixel soft.
float under(float value, float limit) { return clamp((limit - value) / pixel + 0.5, 0.0, 1.0); }

// 1 on lines `spacing` apart. They fade away with distance, where they would shimmer.
float lines(float value, float spacing, float width)
{
    float away = abs(fract(value / spacing + 0.5) - 0.5) * spacing;
    return under(away, max(width, pixel) / 2.0) * min(width / pixel, 1.0);
}

float stripes(float value, float spacing)
{
    float away = abs(fract(value / spacing) - 0.5) * spacing;
    return mix(under(away, spacing / 4.0), 0.5, clamp(2.0 * pixel / spacing, 0.0, 1.0));
}

vec3 findUp()
{
    vec3 place = worldPoint + 0.3 * (axes * normalize(pointNormal));
    for (int i = 0; i < min(properties.box_count, MOST_FIELDS); ++i) {
        vec3 inside = abs((properties.boxes[i] * vec4(place, 1.0)).xyz);
        if (max(inside.x, max(inside.y, inside.z)) <= 1.0) return normalize(transpose(mat3(properties.boxes[i]))[1]);
    }
    vec3 found = properties.up;
    float deepest = 1.0;
    for (int i = 0; i < min(properties.ball_count, MOST_FIELDS); ++i) {
        vec3 offset = (place - properties.balls[i].xyz) / properties.balls[i].w;
        if (length(offset) < deepest) {
            deepest = length(offset);
            found = offset / deepest;
        }
    }
    return found;
}

float degreesFromLevel(vec3 normal) { return degrees(acos(clamp(dot(normal, up), -1.0, 1.0))); }

// The margin keeps a ramp at exactly the limit in one colour.
bool isSteep(float angle) { return angle > properties.slope_limit - 0.01; }

Face findFace()
{
    vec3 n = abs(pointNormal);
    Face face;
    face.isBox = boxCorners > 0.999 && properties.pattern != STEPS;
    face.isSide = n.y < max(n.x, n.z);
    face.angle = degreesFromLevel(axes * normalize(pointNormal));
    vec2 p = !face.isSide ? point.xz : n.x > n.z ? point.zy : point.xy;
    vec2 extent = !face.isSide ? halfSize.xz : n.x > n.z ? halfSize.zy : halfSize.xy;
    face.at = face.isBox ? extent - p : -p;
    face.toEdge = face.isBox ? extent - abs(p) : vec2(1e3);
    return face;
}

float rim(Face face, float width) { return under(min(face.toEdge.x, face.toEdge.y), width); }

vec3 level(Face face, vec3 color)
{
    vec2 cell = floor(face.at);
    float tone = mod(cell.x + cell.y, 2.0) + random(cell) - 1.0;
    color *= 1.0 + 0.028 * tone * clamp(1.0 - 2.0 * pixel, 0.0, 1.0);
    return mix(color, CREAM, 0.22 * rim(face, 0.07));
}

// Lighter and darker patches, with daisies in the lighter ones.
vec3 meadow(Face face, vec3 color)
{
    vec2 at = face.at;
    float lush = sin(0.5 * at.x + 1.7 * sin(0.31 * at.y)) * sin(0.43 * at.y + 1.3 * sin(0.37 * at.x));
    color *= 1.0 + lush * vec3(0.07, 0.035, 0.0);

    vec2 cell = floor(at * 2.0);
    if (random(cell) > 0.22 * lush + 0.02) return color;
    vec2 offset = (fract(at * 2.0) - 0.2 - 0.6 * vec2(random(cell + 9.0), random(cell + 23.0))) / 2.0;
    float petals = 0.055 + 0.015 * cos(5.0 * atan(offset.y, offset.x + 1e-6));
    vec3 daisy = mix(CREAM, GOLD, under(length(offset), 0.022));
    return mix(color, daisy, under(length(offset), petals) * min(0.06 / pixel, 1.0));
}

// Chevrons point downhill.
vec3 steep(Face face)
{
    vec3 across = normalize(cross(up, axes * pointNormal) + 1e-6) * axes;
    vec3 uphill = cross(normalize(pointNormal), across);
    float zigzag = abs(fract(dot(point, across) / 1.2) - 0.5) * 0.7;
    vec3 color = mix(AMBER, CORAL, 0.16 * stripes(dot(point, uphill) - zigzag, 0.9));
    return mix(color, CREAM, 0.3 * rim(face, 0.07));
}

vec3 masonry(Face face)
{
    const vec2 STONE = vec2(2.0, 1.0);
    float row = floor(face.at.y / STONE.y);
    float along = face.at.x + STONE.x * (0.5 * row + 0.3 * random(vec2(row, 3.0)));
    float joint = max(lines(face.at.y, STONE.y, 0.04), lines(along, STONE.x, 0.04));
    float tone = random(vec2(floor(along / STONE.x), row));
    vec3 color = mix(mix(MIST, CREAM, 0.12), SLATE, 0.1 + 0.14 * tone + 0.25 * joint);
    return mix(color, CREAM, 0.15 * rim(face, 0.05));
}

vec3 ground(Face face)
{
    bool isGrass = properties.pattern == GROUND || properties.pattern == WEDGE;
    if (!isSteep(face.angle)) {
        vec3 color = level(face, properties.color.rgb);
        return isGrass ? meadow(face, color) : color;
    }
    if (face.angle < WALL_ANGLE) return steep(face);
    vec3 color = masonry(face);
    vec3 topNormal = vec3(0.0, 1.0, 0.0);
    float depth = face.at.y;
    if (properties.pattern == WEDGE && pointNormal.z < 0.5) {
        // It rises along +Z or, in 2D, along -X.
        bool isFlat = pointNormal.z < -0.5;
        topNormal = normalize(vec3(isFlat ? 1.0 : 0.0, 1.0, isFlat ? 0.0 : -1.0) / halfSize);
        depth = -dot(point, topNormal);
    }
    float topAngle = degreesFromLevel(axes * topNormal);
    if (!face.isBox || !face.isSide || topAngle >= WALL_ANGLE) return color;

    // The top hangs over the sides. Seen side on, as in 2D, this alone says whether it is steep.
    vec3 top = isSteep(topAngle) ? AMBER : properties.color.rgb;
    float scallop = 0.1 * abs(sin(face.at.x * 4.2)) + 0.04 * sin(face.at.x * 1.7);
    float turf = (0.24 + scallop) * min(halfSize.y, 1.0) + 0.03;
    float lip = isGrass ? turf : 0.08;
    color = mix(color, SLATE, 0.35 * under(depth, lip + 0.07));
    return mix(color, top * 0.94, under(depth, lip));
}

// A meadow with a sandy path round it, which shows that it turns under the feet.
vec3 globe(Face face)
{
    vec3 color = meadow(face, level(face, properties.color.rgb));
    float fromPath = abs(point.x + 0.12 * halfSize.x * sin(3.0 * atan(point.y, point.z + 1e-6)));
    return mix(color, SAND, 0.85 * under(fromPath, 0.45));
}

vec3 climbable(Face face)
{
    const float CELL = 0.62;
    if (!isSteep(face.angle)) return level(face, mix(TEAL, SAND, 0.7));
    vec2 at = face.at / CELL;
    at.x += 0.5 * floor(at.y);
    vec2 cell = floor(at);
    float pick = random(cell);
    vec2 jitter = vec2(random(cell + 17.0), random(cell + 41.0)) - 0.5;
    vec2 offset = (fract(at) - 0.5 - 0.4 * jitter) * CELL * vec2(0.72, 1.0);
    float radius = 0.055 + 0.035 * pick;
    float shown = step(0.22, pick);

    vec3 color = mix(TEAL, INK, 0.35 * shown * under(length(offset - vec2(0.0, 0.04)), radius));
    color = mix(color, mix(CREAM, TEAL, 0.35 * random(cell + 5.0)), shown * under(length(offset), radius));
    return mix(color, CREAM, 0.3 * rim(face, 0.06));
}

vec3 hazard(Face face)
{
    vec3 color = mix(CORAL, mix(CORAL, INK, 0.7), stripes(point.x + point.y + point.z, 0.7));
    return mix(color, CORAL, rim(face, 0.06));
}

vec3 planks(float across, float width)
{
    vec3 color = mix(WOOD, SAND, 0.2 + 0.22 * random(vec2(floor(across / width), 1.0)));
    return mix(color, INK, 0.35 * lines(across, width, 0.03));
}

vec3 moving(Face face)
{
    if (face.isSide) return mix(AMBER, CREAM, 0.55 * stripes(face.at.x, 0.6));
    return mix(planks(face.at.x, 0.45), AMBER, rim(face, 0.18));
}

vec3 oneWay(Face face)
{
    vec3 color = planks(face.at.x, 0.45);
    return face.isSide ? mix(color, CREAM, under(face.at.y, 0.06)) : color;
}

vec3 crate(Face face)
{
    float edge = min(face.toEdge.x, face.toEdge.y);
    float frame = min(edge - 0.12, abs(face.toEdge.x - face.toEdge.y) * 0.7 - 0.05);
    vec3 color = mix(planks(face.at.y, 0.25) * 0.88, INK, 0.3 * under(frame, 0.02));
    return mix(color, mix(WOOD, SAND, 0.55), under(frame, 0.0));
}

// Glints, cracks, and frost at the edges.
vec3 ice(Face face)
{
    vec2 at = face.at;
    float cloud = sin(0.9 * at.x + 1.5 * sin(0.7 * at.y)) * sin(1.1 * at.y + sin(0.6 * at.x));
    vec3 color = mix(SKY, vec3(0.42, 0.68, 0.9), 0.35 + 0.25 * cloud);
    float glint = max(lines(at.x + at.y, 2.3, 0.3), lines(at.x + at.y + 0.35, 2.3, 0.08));
    vec2 jagged = at + 0.5 * abs(fract(at.yx * 0.6) - 0.5) + 0.9 * abs(fract(at.yx * 0.23) - 0.5);
    float crack = max(lines(jagged.x - 0.4 * jagged.y, 2.9, 0.02), lines(jagged.y + 0.2 * jagged.x, 3.7, 0.02));
    float frost = rim(face, 0.08 + 0.025 * sin(7.0 * at.x) * sin(6.0 * at.y + 1.0));
    return mix(color, vec3(0.96, 0.99, 1.0), max(max(0.3 * glint, 0.6 * crack), 0.85 * frost));
}

// Chevrons point and move the way that the belt carries.
vec3 conveyor(Face face)
{
    float speed = length(properties.belt);
    vec3 ahead = speed > 0.0 ? properties.belt / speed : vec3(0.0, 0.0, 1.0);
    vec3 across = cross(normalize(pointNormal), ahead);
    float along = dot(point, ahead) - speed * properties.time;
    float chevron = lines(along + 0.7 * abs(dot(point, across)), 1.2, 0.3) * step(0.5, length(across));
    vec3 rubber = mix(mix(SLATE, INK, 0.45), INK, 0.5 * lines(along, 0.3, 0.03));
    return mix(mix(rubber, AMBER, chevron), MIST, rim(face, face.isSide ? 0.05 : 0.12));
}

// Rings spread over its top, and chevrons rise up its sides.
vec3 spring(Face face)
{
    float zigzag = abs(fract(point.x / 0.6 + point.z / 0.6 + 0.5) - 0.5) * 0.5;
    float outward = face.isSide ? point.y + zigzag : length(point.xz);
    vec3 color = mix(VIOLET, CREAM, 0.85 * lines(outward - 0.4 * properties.time, 0.32, 0.09));
    return mix(color, mix(VIOLET, INK, 0.45), rim(face, face.isSide ? 0.04 : 0.1));
}

// Planks, iron bands and a keyhole. It is laid out from its foot, so one that shrinks toward its top is seen to rise.
vec3 door(Face face)
{
    vec2 p = vec2(point.x, point.y + halfSize.y);
    vec3 color = planks(face.at.x, 0.375) * 0.85;
    float band = abs(mod(p.y, 2.2) - 0.5);
    float stud = length(vec2(mod(face.at.x, 0.375) - 0.19, band));
    color = mix(color, mix(SLATE, MIST, under(stud, 0.035)), under(band, 0.11));
    color = mix(color, SLATE, under(face.toEdge.x, 0.07));
    if (abs(pointNormal.z) < 0.5) return color;
    p.y -= 1.6;
    float hole = min(length(p - vec2(0.0, 0.08)) - 0.1, max(abs(p.x) + 0.25 * p.y - 0.04, abs(p.y + 0.1) - 0.13));
    color = mix(color, mix(AMBER, GOLD, under(length(p), 0.33)), under(length(p), 0.39));
    return mix(color, INK, under(hole, 0.0));
}

// Chevrons point the way that it sinks.
vec3 slab(Face face)
{
    float chevron = lines(point.y - 0.7 * abs(point.x), 0.8, 0.22) * under(abs(point.x), min(0.7, 0.6 * halfSize.x));
    vec3 color = mix(mix(SLATE, MIST, 0.25), AMBER, chevron * step(0.5, abs(pointNormal.z)));
    return mix(mix(color, INK, 0.35 * rim(face, 0.2)), MIST, rim(face, 0.13));
}

// A plate has the same diamond, which says that the two go together.
vec3 diamond(Face face, vec3 stone, vec3 inlay)
{
    vec2 fromMiddle = abs(!face.isSide ? point.xz : abs(pointNormal.x) > 0.5 ? point.zy : point.xy);
    vec2 extent = fromMiddle + face.toEdge;
    float size = min(extent.x, extent.y);
    float away = fromMiddle.x + fromMiddle.y;
    vec3 color = mix(stone, inlay, max(under(away, 0.25 * size), under(abs(away - 0.55 * size), 0.07 * size)));
    return mix(color, mix(stone, CREAM, 0.35), rim(face, 0.12 * size));
}

vec3 cracked(Face face)
{
    vec2 at = face.at;
    vec2 jagged = at + 0.45 * abs(fract(at.yx * 1.3) - 0.5) + 0.6 * abs(fract(at.yx * 0.47) - 0.5);
    vec2 across = vec2(jagged.x - 0.3 * jagged.y, jagged.y + 0.2 * jagged.x) / 0.8;
    float crack = max(lines(across.x * 0.8, 0.8, 0.04), lines(across.y * 0.8, 0.8, 0.04));
    vec3 color = mix(SAND, WOOD, 0.15 + 0.35 * random(floor(across)));
    return mix(color, INK, 0.65 * crack);
}

vec3 pad()
{
    float rings = lines(length(point.xz) + 0.25 * properties.time, 0.3, 0.07);
    return mix(mix(VIOLET, INK, 0.4), SKY, rings * step(0.5, pointNormal.y));
}

// Call it before any branch that differs from pixel to pixel: it takes derivatives.
vec3 paint()
{
    pixel = max(max(length(dFdx(point)), length(dFdy(point))), 1e-4);
    up = findUp();
    Face face = findFace();
    switch (properties.pattern) {
        case GROUND:
        case WEDGE:
        case STEPS:
        case PAVING: return ground(face);
        case GLOBE: return globe(face);
        case CLIMBABLE: return climbable(face);
        case HAZARD: return hazard(face);
        case MOVING: return moving(face);
        case ONE_WAY: return oneWay(face);
        case CRATE: return crate(face);
        case ICE: return ice(face);
        case CONVEYOR: return conveyor(face);
        case SPRING: return spring(face);
        case DOOR: return door(face);
        case SLAB: return slab(face);
        case PUSHABLE: return diamond(face, mix(SLATE, MIST, 0.45), AMBER);
        case PLATE: return diamond(face, AMBER, SLATE);
        case CRACKED: return cracked(face);
        case PAD: return pad();
        // The engine's cylinder has a radius of 1.
        case COIN: return coinAt(point.zx / (2.0 * halfSize.zx));
    }
    return properties.color.rgb;
}
