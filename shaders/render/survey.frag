flat in vec4 sums;
out vec4 added;

void main() {
    added = sums;
}
