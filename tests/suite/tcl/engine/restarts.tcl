source [file dirname [info script]]/common.tcl

proc snapshot {} {
    set start [address level.row_table]
    list [reg sp] [debug read_block memory $start [expr {[address actor.others] - $start - 512}]] \
        [debug read_block memory [address actor.pool] [expr {32 * [address Actor]}]] \
        [debug read_block memory [address level.buffer] [address level.BUFFER_SIZE]] [debug read_block VRAM 0 0x18000]
}

test "memory, the stack and VRAM are after the last as after the second" {
    each_frame restart
    foreach count {2 1000} {
        while {[word restarts] < $count} {wait_for frame.wait}
        lappend snapshots [snapshot]
    }
    expect {[lindex $snapshots 0] eq [lindex $snapshots 1]}
    expect_eq [llength [sprites]] 6
}
