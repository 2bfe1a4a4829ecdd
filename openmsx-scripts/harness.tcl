# Runs one test of a script as a coroutine, and writes its result. msxkit has set `script`, `shared`, `index`,
# `only` and `purpose`: with any but `test`, the whole script is one test's body.

set throttle off
set maxframeskip 100
set mute on

namespace eval msxkit {
    variable tests {}
    variable has_finished 0
}

# Only the first result counts: openMSX goes on for a moment after `exit`.
proc msxkit::finish {verdict {why ""}} {
    if {$::msxkit::has_finished} return
    set ::msxkit::has_finished 1
    catch stop_gif
    catch stop_trace
    append_to result "$verdict\n$why"
    exit [expr {$verdict eq "failed"}]
}

proc msxkit::fault {why {place ""}} {
    if {$::msxkit::has_finished} return
    catch {request_one failure}
    catch {whereabouts $place} whereabouts
    finish failed "$why\n$whereabouts"
}

# openMSX turns an error in a callback into a warning, so every callback runs through this.
proc msxkit::guarded {args} {
    if {!$::msxkit::has_finished && [catch {uplevel #0 $args} why]} {fault $why}
}

# Catches the errors of callbacks that a test has set up by itself, which arrive as warnings.
proc msxkit::on_message {text level} {
    if {$level in {warning error}} {fault $text}
}

# Declares a test. It starts when the game first waits for a frame, or with -cold at power-on. One with -if runs only
# on the targets and machines for which that holds.
proc test {args} {
    lassign [lrange $args end-1 end] name body
    set options [lrange $args 0 end-2]
    set is_cold [expr {[lindex $options 0] eq "-cold"}]
    lassign [list {*}[lrange $options $is_cold end] -if 1] option condition
    if {[llength $args] < 2 || $option ne "-if" || [llength $options] - $is_cold ni {0 2}} {
        error "a test is written: test ?-cold? ?-if CONDITION? NAME BODY"
    }
    if {[info coroutine] ne ""} {error "this script is played from top to bottom, and has no `test`"}
    set searched [string tolower "[file tail $::msxkit::script] $name"]
    set is_wanted [expr {$::msxkit::only eq "" || [string first [string tolower $::msxkit::only] $searched] >= 0}]
    if {![uplevel #0 [list expr $condition]]} {set is_wanted 0}
    lappend ::msxkit::tests [list $is_wanted $name $body $is_cold [dict get [info frame -1] line]]
}

proc msxkit::await_game {} {
    wait_for frame.wait 60
}

proc msxkit::run_test {name body is_cold first_line} {
    if {!$is_cold} await_game
    if {$::msxkit::purpose eq "profile"} start_trace
    if {[catch {apply [list {} $body]} why options]} {
        set line [lindex [list 1 {*}[regexp -all -inline {line (\d+)\)} [dict get $options -errorinfo]]] end]
        fault "$why\nat [file tail $::msxkit::script]:[expr {$first_line + $line - 1}]"
    }
    finish passed
}

proc msxkit::start {} {
    variable tests
    variable script
    append_to started {}
    include_parts memory variables time scenes places input screen sound medium levels texts actors shots pictures expect checks limits trace
    if {$::msxkit::is_own_machine} {include_parts cbios}
    if {$::renderer eq "none"} {include_parts renderer}
    if {$::msxkit::mapper ne ""} {fill_battery_ram ""}
    set ::message_callback msxkit::on_message
    foreach path $::msxkit::shared {include $path}
    if {$::msxkit::purpose eq "test"} {
        include $script
        if {![llength $tests]} {error "this script has no test"}
    } else {
        set file [open $script]
        fconfigure $file -encoding utf-8
        set tests [list [list 1 [file tail $script] [string trimleft [read $file] \uFEFF] 0 1]]
        close $file
    }
    info script $script
    set tests [lsearch -all -inline -index 0 $tests 1]
    if {![llength $tests]} {return [finish unwanted]}
    foreach test $tests {append_to names [string map {\n " "} [lindex $test 1]]}
    coroutine ::msxkit::running guarded_run {*}[lrange [lindex $tests $::msxkit::index] 1 end]
}

proc msxkit::guarded_run {args} {
    if {[catch {run_test {*}$args} why]} {fault $why}
}

# The machine exists only once openMSX has read its whole command line.
after time 0 {
    if {[catch msxkit::start why]} {
        if {[regexp {\(file "([^\n]*)" line (\d+)\)} $::errorInfo -> path line]} {append why "\nat [file tail $path]:$line"}
        msxkit::finish failed $why
    }
}
