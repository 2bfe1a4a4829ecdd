source [file dirname [info script]]/crowd.tcl

# Requires each frame to be one that the VDP can show whole, and gives how often each place was shown.
proc watch {count layers} {
    for {} {$count > 0} {incr count -1} {
        frames 1
        set lines {}
        set places {}
        foreach sprite [sprites] {
            dict with sprite {}
            dict incr places $x,$y
            for {set line $y} {$line < $y + 16} {incr line} {dict incr lines $line}
        }
        expect {[lindex [sorted [dict values $lines]] end] <= 8}
        dict for {place found} $places {
            expect_eq $found $layers "the layers at $place"
            dict incr shown $place
        }
    }
    return $shown
}

test "six sprites of two layers on a line each show two frames in three" {
    crowd [concat {*}[lmap x {10 40 70 100 130 160} {list pair $x 53}]]
    expect_eq [dict values [watch 30 2]] {20 20 20 20 20 20}
}

test "eight on each of four rows do not flicker" {
    for {set n 0} {$n < 32} {incr n} {lappend all dot [expr {$n % 8 * 20}] [expr {$n / 8 * 16}]}
    crowd $all
    expect_eq [lsort -unique [dict values [watch 10 1]]] 10
    expect_eq [llength [sprites]] 32
}

test "of 48 on the screen, and of two crowded lines, none is left out" {
    foreach {in_row count} {6 48 12 24} {
        set all {}
        for {set n 0} {$n < $count} {incr n} {lappend all dot [expr {$n % $in_row * 20}] [expr {$n / $in_row * 25}]}
        crowd $all
        set shown [watch 24 1]
        expect_eq [dict size $shown] $count
        expect {[lindex [sorted [dict values $shown]] 0] >= 12}
    }
}

test "no scrolling makes a sprite end the table, and each keeps its own colours" {
    call camera.place de 0 hl 100
    call level.draw
    crowd {pair 50 150}
    set look [sprite_colours 48 46 16 16]
    for {set y 214} {$y < 224} {incr y} {
        crowd [list {*}[lrepeat [expr {$y % 3}] dot 200 120] pair 100 $y pair 50 150]
        expect_eq [llength [sprites]] [expr {4 + $y % 3}] "the sprites with one at $y"
        expect_rows [sprite_colours 48 46 16 16] $look "the last sprite"
    }
}

test "nor does it in a crowd, with several sprites on that line" {
    call camera.place de 0 hl 100
    call level.draw
    set others [concat {*}[lmap y {110 130 150 170 190 240 260 280} {list dot 200 $y}]]
    for {set y 214} {$y < 220} {incr y} {
        crowd [list dot 10 $y {*}$others dot 40 $y dot 70 $y dot 100 150]
        set moved [expr {$y == 217}]
        expect_eq [lmap sprite [sprites] {if {[dict get $sprite x] > 90} continue; dict get $sprite y}] \
            [lrepeat 3 [expr {$y - 100 - $moved}]] "the lines with sprites at $y"
        expect_eq [llength [sprites]] 12
    }
}

test "sprites past the queue's end are left out, whole or clipped" {
    foreach x {100 -6} {
        set all {dot 200 8}
        for {set n 0} {$n < 62} {incr n} {lappend all pair $x [expr {30 + 5 * ($n % 32)}]}
        crowd $all
        expect {[byte sprite.draw.tail] >= [address sprite.QUEUE_LIMIT]}
        expect_eq [dict get [lindex [sprites] 0] x] 200
    }
    crowd {dot 1 1 dot 30 1}
    expect_eq [llength [sprites]] 2
}

test "the table that is on the screen is never written" {
    crowd {pair 50 50 dot 90 90}
    proc shown_table {} {debug read_block VRAM [expr {0x18000 | [vdpreg 5] << 7 & 0x7C00}] 0x280}
    for {set frame 0} {$frame < 6} {incr frame} {
        wait_for draw_crowd
        set before [shown_table]
        put crowd [random 200] [random 200]
        wait_for frame.wait
        expect {[shown_table] eq $before}
        wait_for draw_crowd
        expect {[shown_table] ne $before}
    }
}

test "rows that only share a band do not flicker" {
    foreach top {0 3 7 12} {
        set all {}
        for {set n 0} {$n < 16} {incr n} {lappend all pair [expr {$n % 4 * 16 + 10}] [expr {$n / 4 * 16 + 10 + $top}]}
        crowd $all
        expect_eq [dict values [watch 4 2]] [lrepeat 16 4]
    }
}

test "any crowd keeps to eight on a line, and each of nine gets its turn" {
    for {set try 0} {$try < 30} {incr try} {
        set all {}
        set top [expr {[random 180] - 8}]
        set count [expr {$try % 2 ? 16 : 9}]
        for {set n 0} {$n < $count} {incr n} {lappend all pair [expr {$n * 15 + 2}] [expr {max(4, $top + [random 30])}]}
        crowd $all
        set shown [watch 24 2]
        if {$count == 9} {expect_eq [dict size $shown] 9}
    }
}
