#version 450
// Each run adds to another word than the run before.
layout(local_size_x = 1) in;
layout(binding = 1) buffer Data { uint runs; uint words[]; };
void main() { words[runs++ % 1000u] += 1u; }
