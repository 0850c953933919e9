// The engraved mesh, drawn with WebGL.

/** @import { Preview } from "../types.js" */

const VERTEX_SHADER = `#version 300 es
in vec4 corner;
uniform mat4 view;
out vec3 place;
out float engraved;
void main() {
  place = (view * vec4(corner.xyz, 1.0)).xyz;
  engraved = corner.w;
  gl_Position = vec4(place.xy, -place.z / 2.0, 1.0 - place.z / 7.0);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec3 place;
in float engraved;
uniform vec3 paints[2];
out vec4 colour;
void main() {
  vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
  vec3 light = normalize(vec3(-1.6, 2.2, 4.2) - place);
  float lit = max(dot(normal, light), 0.0);
  float gloss = pow(max(dot(normal, normalize(light + vec3(0.0, 0.0, 1.0))), 0.0), 28.0);
  vec3 paint = mix(paints[0], paints[1], engraved);
  colour = vec4(paint * (0.48 + 0.55 * lit) + 0.1 * gloss, 1.0);
}`;

export class Engraving {
  #gl;
  #view;
  #paints;
  #corners = 0;
  #fit = new DOMMatrix();

  /**
   * @param {HTMLCanvasElement} canvas
   * @throws If the browser has no WebGL.
   */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });
    if (!gl) throw new Error("this browser has no WebGL, so there is no preview; downloads work");
    const program = gl.createProgram();
    for (const [kind, source] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    this.#gl = gl;
    this.#view = gl.getUniformLocation(program, "view");
    this.#paints = gl.getUniformLocation(program, "paints");
  }

  /** @param {Preview} preview */
  load({ vertices, triangles, engraved, placement, colours }) {
    this.#gl.uniform3fv(
      this.#paints,
      colours.flat().map((level) => level / 255),
    );
    const corners = new Float32Array(12 * triangles.length);
    triangles.forEach((triangle, index) => {
      corners.set(
        triangle.flatMap((vertex) => [...vertices[vertex], +engraved[index]]),
        12 * index,
      );
    });
    this.#gl.bufferData(this.#gl.ARRAY_BUFFER, corners, this.#gl.STATIC_DRAW);
    this.#corners = 3 * triangles.length;

    // The mesh lies as it will be printed. Undoing that lets it turn with the other views.
    const posed = new DOMMatrix(placement.flatMap((column, index) => [...column, +(index === 3)]));
    const [x, y, z] = placement[3];
    const reach = vertices.reduce(
      (far, v) => Math.max(far, Math.hypot(v[0] - x, v[1] - y, v[2] - z)),
      0,
    );
    this.#fit = new DOMMatrix().scale3d(0.9 / reach).multiply(posed.inverse());
  }

  /** @param {DOMMatrix} turn */
  draw(turn) {
    const gl = this.#gl;
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix4fv(this.#view, false, turn.multiply(this.#fit).toFloat32Array());
    gl.drawArrays(gl.TRIANGLES, 0, this.#corners);
  }
}
