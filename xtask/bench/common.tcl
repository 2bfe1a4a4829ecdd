# What the scenes' scripts share.
proc random {count} {expr {int(rand() * $count)}}

# Whether the scene runs for 3,600 frames without a late one.
proc is_on_time {} {
    frames 3
    wait_for input.read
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
