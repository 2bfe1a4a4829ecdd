# What the scenes' scripts share.
proc random {count} {expr {int(rand() * $count)}}

# Whether the scene runs for 3,600 frames without a late one.
proc is_on_time {} {
    # The first two frames upload every sprite's colours, one to each table.
    foreach frame {1 2 3} {
        wait_for frame.wait
        wait_for input.read
    }
    set_word turns [word frame.count]
    set_word touches 0
    set end [expr {[word frame.count] + 3600}]
    while {[word frame.count] < $end} {
        seconds 1
        wait_for input.read
        if {[word turns] != [word frame.count]} {return 0}
    }
    expect {[word touches] > 100}
    return 1
}

# The mean cycles from one place to another, in so many frames.
proc mean_cycles {from to count} {
    set total 0
    for {set frame 0} {$frame < $count} {incr frame} {
        wait_for $from
        set start [cycles]
        wait_for $to
        incr total [expr {[cycles] - $start}]
    }
    expr {$total / $count}
}

# The mean cycles of a move of the box `walker` on a random walk, for each of six seeds.
proc box_means {{move {call box.move ix walker d $across e $down}}} {
    reg iff 0
    set count 4000
    lmap seed {1 2 3 4 5 6} {
        expr {srand($seed)}
        debug write_block memory [address walker] [binary format ss 16 16]
        set total 0
        for {set step 0} {$step < $count} {incr step} {
            if {$step % 20 == 0} {lassign [lmap axis {x y} {expr {[random 2] * 2 - 1}}] across down}
            incr total [dict get [eval $move] cycles]
        }
        expr {$total / $count}
    }
}
