out vec4 filled;

void main() {
    filled = vec4(1);
}
