source [file dirname [info script]]/common.tcl

# The yard's floor is at y = 112, its one-way platform at 80, and its ladder goes from there up to 64 at x = 192.
proc fall {frames} {
    for {} {$frames > 0} {incr frames -1} {set result [call body.fall ix thing]}
    dict get $result a
}

test "a body lands, and stands in every frame" {
    put thing 112 16
    fall 60
    expect_eq [list [position thing] [byte box.kind_down]] [list {112 64} [address kind.ONE_WAY]]
    foreach frame {1 2 3 4 5 6} {expect_eq [fall 1] [address box.HIT_DOWN]}
}

test "it drops through a one-way platform but not the floor, and jumps back up through it" {
    put thing 88 64
    fall 8
    expect_eq [asks body.drop ix thing] 1
    expect_eq [asks body.jump ix thing hl -0x480] 0
    fall 30
    expect_eq [asks body.drop ix thing] 0
    expect_eq [position thing] {88 96}
    expect_eq [asks body.jump ix thing hl -0x480] 1
    fall 60
    expect_eq [position thing] {88 64}
}

test "a fall is no faster than the limit, and ends on the level's edge" {
    put thing 240 0
    fall 30
    expect_eq [word thing.speed_y] [word body.fastest_fall]
    fall 70
    expect_eq [list [position thing] [byte box.kind_down]] [list {240 304} [address kind.EDGE]]
}

test "a ladder is climbed to its top and down to the floor" {
    put thing 176 96
    fall 8
    expect_eq [asks body.climb ix thing e -1] 0
    put thing 187 96
    expect_eq [asks body.climb ix thing e 1] 0
    for {set frames 0} {[asks body.climb ix thing e -3]} {incr frames} {expect {$frames < 20}}
    expect_eq [list [position thing] [byte thing.hits]] [list {192 48} [address box.HIT_DOWN]]
    fall 5
    expect_eq [asks body.climb ix thing e -1] 0
    expect_eq [asks body.climb ix thing e 2] 1
    expect_eq [asks body.climb ix thing e 0] 1
    expect_eq [position thing] {192 50}
    for {set frames 0} {[asks body.climb ix thing e 3]} {incr frames} {expect {$frames < 20}}
    expect_eq [position thing] {192 96}
}

test "a jump leaves the ladder" {
    put thing 192 90
    expect_eq [asks body.climb ix thing e -1] 1
    expect_eq [asks body.jump ix thing hl -0x200] 1
    expect_eq [asks body.climb ix thing e -1] 0
}

test "hazards are found under a box, and doors beside it" {
    foreach {x y found} {136 96 0  137 96 1  159 89 1  160 96 0  150 88 0} {
        put thing $x $y
        set result [call box.touches ix thing a kind.HAZARD]
        expect_eq [expr {[dict get $result f] & 1}] $found "the hazard at ($x, $y)"
        if {$found} {expect_eq [list [dict get $result de] [dict get $result hl]] {152 104}}
    }
    foreach {x y found} {32 8 1  31 8 0  64 8 1  65 8 0  48 24 1  48 25 0  0 0 0} {
        put thing $x $y
        expect_eq [asks box.is_next_to ix thing a kind.DOOR] $found "the door at ($x, $y)"
    }
}

test "a walker is led into a gap that it misses by a little, and not by a lot" {
    foreach {x end} {28 {32 86}  38 {32 84}  25 {25 80}  39 {39 80}} {
        put thing $x 80
        for {set frame 0} {$frame < 10} {incr frame} {call box.walk ix thing d 0 e 1}
        expect_eq [position thing] $end "from $x"
    }
    put thing 64 83
    for {set frame 0} {$frame < 10} {incr frame} {call box.walk ix thing d -1 e 0}
    expect_eq [position thing] {57 80}
}

test "a patrol bounces off walls and sees ledges" {
    put thing 65 96
    set_word thing.speed_x 0xFE80
    expect_eq [dict get [call body.bounce ix thing] a] [address box.HIT_LEFT]
    expect_eq [word thing.speed_x] 384
    foreach {x speed ledge} {111 1 0  112 1 1  81 0xFFFF 0  80 0xFFFF 1} {
        put thing $x 64
        set_word thing.speed_x $speed
        expect_eq [asks body.is_at_ledge ix thing] $ledge "at $x"
    }
}

test "a speed is approached by steps from either side" {
    foreach {wanted steps} {300 {128 256 300 300} -20 {172 44 -20} 0 {0}} {
        expect_eq [lmap step $steps {call body.accelerate ix thing de $wanted c 128; signed thing.speed_x}] $steps
    }
}

test "a block's corner and size" {
    foreach {x y found} {63 23 {48 8 2 2}  8 8 {8 8 2 2}  100 115 {0 112 28 1}  319 319 {0 120 40 25}  -3 5 {65533 5 1 1}} {
        set result [call level.find_block de $x hl $y]
        expect_eq [lmap register {de hl b c} {dict get $result $register}] $found "the block at ($x, $y)"
    }
}

test "a trigger holds the middle of a box" {
    foreach {x y found} {191 20 0  192 20 1  231 31 1  232 20 0  200 32 0  200 8 1  200 7 0} {
        put thing $x $y
        set result [call level.trigger_at ix thing]
        expect_eq [expr {[dict get $result f] & 1}] $found "at ($x, $y)"
        if {$found} {expect_eq [dict get $result a] [address class.EXIT]}
    }
    expect_eq [word [expr {[dict get [call level.find_spawn a class.HERO] iy] + [address field.X]}]] 40
    expect_eq [asks level.find_spawn a class.EXIT] 0
}
