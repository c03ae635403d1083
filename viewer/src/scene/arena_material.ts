// Shades the arena with its baked light, and cuts its roofs away.

import { DataTexture, DoubleSide, Matrix4, ShaderMaterial } from "three";
import type { Match } from "../data/match";

export const MAX_MOVERS = 63;
export const [PLAIN, SKY] = [-1, -2]; // in place of a look
export const NO_CUT = 1e9;
const WIDTH = 2048; // of the texture that holds all light maps end to end

// All movers share one draw call: each corner names its own pose.
const VERTEX = `
uniform mat4 poses[${MAX_MOVERS + 1}];
attribute vec4 paint, grid;
attribute vec3 region;
attribute float mover;
flat varying vec4 vPaint, vGrid;
varying vec2 vFlat, vTexel;
varying float vHeight;
void main() {
  vec4 place = poses[int(mover)] * vec4(position, 1.0);
  vPaint = paint;
  vGrid = grid;
  vFlat = grid.w == 0.0 ? position.yz : grid.w == 1.0 ? position.xz : position.xy;
  vTexel = (vFlat - region.xy) * region.z;
  vHeight = place.z;
  gl_Position = projectionMatrix * viewMatrix * place;
}`;

// The looks are those of mesh.py: tiles, panels, blocks, trim, rafters, grating, ice, hazard.
const FRAGMENT = `
uniform sampler2D texels;
uniform float cut, opacity;
flat varying vec4 vPaint, vGrid;
varying vec2 vFlat, vTexel;
varying float vHeight;
const vec2 CELLS[8] = vec2[8](vec2(64), vec2(128, 96), vec2(64, 32), vec2(64, 4096),
  vec2(128), vec2(16), vec2(256), vec2(32));

vec4 texel(vec2 at) {
  ivec2 held = ivec2(clamp(at, vec2(0), vGrid.yz - 1.0));
  int index = int(vGrid.x) + held.y * int(vGrid.y) + held.x;
  return texelFetch(texels, ivec2(index % ${WIDTH}, index / ${WIDTH}), 0);
}

// Its alpha is high where the surface lies inside a brush.
vec4 light() {
  vec2 low = floor(vTexel), share = vTexel - low;
  return 2.0 * mix(mix(texel(low), texel(low + vec2(1, 0)), share.x),
    mix(texel(low + vec2(0, 1)), texel(low + 1.0), share.x), share.y);
}

float pattern(int look) {
  vec2 size = CELLS[clamp(look, 0, 7)], cell = (vFlat + 0.5) / size, blur = fwidth(cell);
  if (look == 2) cell.x += 0.5 * floor(cell.y);
  if (look == 7) cell += cell.yx;
  vec2 gap = 0.5 - abs(fract(cell) - 0.5), joint = 1.0 / size;
  vec2 seam = (1.0 - smoothstep(joint - blur, joint + blur, gap)) * min(2.0 * joint / blur, 1.0);
  float tone = fract(sin(dot(floor(cell), vec2(12.9, 78.2))) * 437.5);
  return (0.96 + 0.07 * tone) * (1.0 - 0.25 * max(seam.x, seam.y));
}

void main() {
  int look = int(vPaint.w);
  float shade = pattern(look);
  bool cutting = cut < ${NO_CUT}.0, inside = !gl_FrontFacing && opacity == 1.0;
  if (vHeight > cut || (cutting && look == ${SKY}) || (inside && !cutting)) discard;
  vec4 lit = look < 0 || look > 7 ? vec4(1, 1, 1, 0) : light() * vec4(vec3(0.86 * shade), 1);
  float buried = inside ? 1.0 : smoothstep(0.6, 0.9, lit.a) * float(cutting);
  gl_FragColor = vec4(mix(vPaint.rgb * lit.rgb, vec3(0.09, 0.11, 0.16), buried), opacity);
}`;

export class ArenaMaterials {
  readonly poses = Array.from({ length: MAX_MOVERS + 1 }, () => new Matrix4());
  readonly cut = { value: NO_CUT };
  readonly solid: ShaderMaterial;
  readonly sheer: ShaderMaterial;

  constructor(match: Match) {
    const light = match.tables.texels.column("light");
    const padded = new Int32Array(WIDTH * (1 + Math.floor(light.length / WIDTH)));
    padded.set(light);
    const texels = new DataTexture(new Uint8Array(padded.buffer), WIDTH, padded.length / WIDTH);
    texels.needsUpdate = true;
    const shared = { poses: { value: this.poses }, cut: this.cut, texels: { value: texels } };
    const material = (opacity: number) =>
      new ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        uniforms: { ...shared, opacity: { value: opacity } },
        side: DoubleSide,
        transparent: opacity < 1,
        depthWrite: opacity === 1,
      });
    [this.solid, this.sheer] = [material(1), material(0.6)];
  }
}
