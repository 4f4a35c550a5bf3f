// Work that no compiler can shorten: each round needs the one before.
uint churn(uint value, uint rounds)
{
    for (uint i = 0; i < rounds; i++)
        value = (value ^ value >> 15) * 0x2C1B3C6Du + i;
    return value;
}
