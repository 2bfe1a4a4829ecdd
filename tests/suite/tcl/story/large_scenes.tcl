test "each scene has its own code and data, in any order" {
    foreach number {0 1 2 3 4 5 6 7 6 0 7} {
        expect_eq [dict get [call scene.call hl scenes.s$number] hl] [lindex $::given(sums) $number] "the sum in scene $number"
    }
}
