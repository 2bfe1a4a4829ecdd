test "a cell of 32x32 is four, which slope and go together" {
    expect_eq [list [kind_at 96 0] [kind_at 112 0] [kind_at 96 16] [kind_at 112 16]] {FREE SLOPE SLOPE SOLID}
    call level.remove_block de 90 hl 3
    frames 2
    expect_eq [list [kind_at 64 16] [kind_at 80 0]] {FREE FREE}
    expect_eq [pixels 64 0 32 32] [pixels 0 0 32 32] "the ground under the coin"
}

test "spare tiles can be put anywhere, piece by piece" {
    expect_eq [address levels.a.cells.COIN] 4
    foreach {part x y} {{} 0 0 .PART2 16 0 .PART3 0 16 .PART4 16 16} {
        call level.set_cell de $x hl $y bc [address levels.a.tile.WALL$part] a 0
        call level.set_cell de [expr {$x + 96}] hl $y bc [address levels.a.tile.GOLD$part] a 0
    }
    frames 2
    expect_eq [list [pixels 0 0 32 32] [pixels 96 0 32 32]] [list [pixels 32 0 32 32] [pixels 64 0 32 32]]
}
