flat in float nearness;
out vec4 nearest;

void main() {
    nearest = vec4(nearness);
}
