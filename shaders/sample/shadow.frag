#version 450
// Only depth is written. The stage is here because a missing stage's counter is undefined.

void main()
{
}
