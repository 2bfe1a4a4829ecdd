proc y {} {dict get [lindex [actors] 0] y}

proc height_of_jump {frames_held} {
    set ground [y]
    set top $ground
    press space
    for {set frame 0} {$frame < 60} {incr frame} {
        if {$frame == $frames_held} {release space}
        frames 1
        set top [expr {min($top, [y])}]
    }
    expect_eq [y] $ground "where it lands"
    expr {$ground - $top}
}

test "holding the key jumps higher than a tap" {
    frames 60
    expect_eq [y] 48
    set low [height_of_jump 2]
    expect {$low > 4 && [height_of_jump 40] > $low + 8}
    hold left 30
    expect_eq [dict get [lindex [actors] 0] x] 8
}
