# Logs the time, SP and PC at each of `trace_points`, for tools/emu/trace.rs.

proc msxkit::start_trace {} {
    variable trace [open [file join $::msxkit::work trace] wb]
    variable dropped_at [address frame.dropped]
    variable scene_at [address [expr {[has scene.current] ? "scene.current" : "frame.dropped"}]]
    fconfigure $trace -buffersize 65536
    foreach point $::msxkit::trace_points {debug set_bp $point {} msxkit::log_point}
    # The calls that have led here count as if they had just returned.
    for {set sp [expr {[address memory.TOP] - 2}]} {$sp > [reg sp]} {incr sp -2} {
        puts -nonewline $trace [binary format qSSss [machine_info time] [peek16 [expr {$sp - 2}]] $sp [word frame.dropped] [peek16 $scene_at]]
    }
    log_point
}

# "CPU regs" has PC at 20 and SP at 22.
proc msxkit::log_point {} {
    variable trace
    variable dropped_at
    variable scene_at
    puts -nonewline $trace [binary format qa4a2a2 [machine_info time] [debug read_block "CPU regs" 20 4] [debug read_block memory $dropped_at 2] \
        [debug read_block memory $scene_at 2]]
}

proc msxkit::stop_trace {} {
    proc log_point {} {}
    close $::msxkit::trace
}
