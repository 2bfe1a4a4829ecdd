test "the foes chase, and no frame is dropped" {
    frames 5
    set before [word frame.dropped]
    frames 120
    expect_eq [expr {[word frame.dropped] - $before}] 0 "the number of dropped frames"
    expect {[llength [actors chaser]] == 14 && [dict get [lindex [actors chaser] 0] x] < 120}
}
