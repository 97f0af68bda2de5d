in vec3 shade;
out vec4 painted;

void main() {
    painted = vec4(shade, 1);
}
