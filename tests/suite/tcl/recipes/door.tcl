proc place {} {list [current_level] [dict get [lindex [actors] 0] x]}

test "each door leads to the other level" {
    wait_for input.read
    press right
    wait_until {[current_level] eq "cellar"}
    release right
    wait_for input.read
    expect_eq [place] {cellar 96}
    press left
    wait_until {[current_level] eq "hall"}
    release left
    wait_for input.read
    expect_eq [place] {hall 24}
}
