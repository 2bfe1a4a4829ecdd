test "a bolt removes the target, and the next ends at the wall" {
    hold space 2
    expect_eq [llength [shots]] 1
    frames 30
    expect_eq [list [actors target] [shots]] {{} {}}
    hold space 2
    frames 20
    expect_eq [llength [shots]] 1
    frames 15
    expect_eq [shots] {}
}
