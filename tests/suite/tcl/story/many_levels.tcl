test "each level is its own" {
    foreach number {1 2 57 99 111 112 113 130} {
        call level.load hl levels.r$number
        expect_eq [word level.height] [expr {8 * $number}]
    }
}
