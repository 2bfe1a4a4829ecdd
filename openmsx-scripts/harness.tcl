# Runs one test of a script as a coroutine, and writes its result. The runner has set `script`, `index`,
# `work` and `symbols` in the msxkit namespace.

set save_settings_on_exit false
set throttle off
set mute on

namespace eval msxkit {
    variable tests {}
    variable has_finished 0
    variable library [file dirname [info script]]
}

proc msxkit::append_to {name text} {
    set file [open [file join $::msxkit::work $name] a]
    fconfigure $file -encoding utf-8 -translation lf
    puts $file $text
    close $file
}

# Only the first result counts: openMSX goes on for a moment after `exit`.
proc msxkit::finish {verdict {why ""}} {
    if {$::msxkit::has_finished} return
    set ::msxkit::has_finished 1
    append_to result "$verdict\n$why"
    exit [expr {$verdict ne "passed"}]
}

proc msxkit::abort {why} {
    finish failed "$why\nat [format %.3f [machine_info time]] s, near [nearest_label [reg PC]]"
}

# openMSX turns an error in a callback into a warning, so every callback runs through this.
proc msxkit::guarded {args} {
    if {!$::msxkit::has_finished && [catch {uplevel #0 $args} why]} {abort $why}
}

# Catches the errors of callbacks that a test has set up by itself, which arrive as warnings.
proc msxkit::on_message {text level} {
    if {$level in {warning error}} {abort $text}
}

# Declares a test. It starts when the game first waits for a frame, or with -cold at power-on.
proc test {args} {
    lassign [lreverse $args] body name option
    if {[llength $args] ni {2 3} || $option ni {"" -cold}} {error "a test is written: test ?-cold? NAME BODY"}
    lappend ::msxkit::tests [list $name $body [expr {$option eq "-cold"}]]
}

proc fail {why} {
    error $why
}

# Reports a line under the test's name.
proc note {text} {
    msxkit::append_to notes $text
}

proc expect_eq {actual expected {what "the value"}} {
    if {$actual != $expected} {fail "$what is [msxkit::excerpt $actual], expected [msxkit::excerpt $expected]"}
}

proc expect {condition} {
    if {![uplevel 1 [list expr $condition]]} {fail "expected $condition, which is [uplevel 1 [list subst $condition]]"}
}

proc msxkit::excerpt {value} {
    expr {[string length $value] > 200 ? "[string range $value 0 199]..." : "$value"}
}

proc msxkit::run_test {name body is_cold} {
    if {!$is_cold} {wait_for frame.wait 60}
    apply [list {} $body]
    finish passed
}

proc msxkit::start {} {
    variable tests
    foreach part {cbios time memory input screen sound checks} {
        uplevel #0 [list source -encoding utf-8 [file join $::msxkit::library $part.tcl]]
    }
    set ::message_callback msxkit::on_message
    uplevel #0 [list source -encoding utf-8 $::msxkit::script]
    if {![llength $tests]} {error "this script has no test"}
    foreach test $tests {append_to names [string map {\n " "} [lindex $test 0]]}
    coroutine ::msxkit::running run_test {*}[lindex $tests $::msxkit::index]
}

# The machine exists only once openMSX has read its whole command line.
after time 0 {if {[catch msxkit::start why]} {msxkit::finish failed $why}}
