source [file dirname [info script]]/model.tcl

proc place {x y} {
    set_word player.x $x
    set_word player.y $y
}

proc position {} {list [word player.x] [word player.y]}

test "10,000 seeded moves agree with the model, on screen too" {
    frames 1
    lassign {16 16 0 0} x y stops moves
    while {$moves < 10000} {
        set keys [lmap key {left right up down} {if {[random 5] < 2} {set key} continue}]
        set across [expr {("right" in $keys) - ("left" in $keys)}]
        set down [expr {("down" in $keys) - ("up" in $keys)}]
        for {set count [random 60]} {$count > 0} {incr count -1; incr moves} {
            hold $keys 1
            lassign [model_move $x $y 16 16 $across $down] x y hit
            incr stops [expr {$hit != 0}]
            set visited([expr {$x / 8}],[expr {$y / 8}]) 1
            expect_eq [position] [list $x $y] "the position after move $moves"
            expect_eq [dict values [dict filter [lindex [sprites] 0] key x y]] [list $x $y] "the sprite's position"
        }
    }
    note "[array size visited] cells visited, $stops moves stopped by a wall"
    expect {[array size visited] > 100 && $stops > 1000}
}

test "the player slides along a wall into a gap of exactly its size" {
    frames 1
    place 16 48
    hold {right down} 15
    expect_eq [position] {31 48}
    hold {right down} 3
    expect_eq [position] {32 51}
}

test "both joysticks move the player" {
    frames 1
    foreach {number pins expected} {1 right {21 16} 1 down {21 21} 2 {left up} {16 16} 1 {fire1 fire2} {16 16}} {
        joystick $number $pins
        frames 5
        joystick $number {}
        expect_eq [position] $expected "the position after $pins on joystick $number"
    }
    expect_eq [byte input.held] [expr {[address input.FIRE_1] | [address input.FIRE_2]}]
}
