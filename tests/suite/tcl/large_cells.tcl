test "a cell of 32x32 is four, which slope and go together" {
    expect_eq [list [kind_at 96 0] [kind_at 112 0] [kind_at 96 16] [kind_at 112 16]] {FREE SLOPE SLOPE SOLID}
    call level.remove_block de 90 hl 3
    frames 2
    expect_eq [list [kind_at 64 16] [kind_at 80 0]] {FREE FREE}
    expect_eq [pixels 64 0 32 32] [pixels 0 0 32 32] "the ground under the coin"
}
