# What a test says about the game.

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

# The message has the values that the commands gave, and none of them runs twice.
proc expect {condition} {
    set results [msxkit::unique results]
    set watched ""
    set commands {}
    for {set rest $condition} {[regexp {^([^[]*)(\[.*)$} $rest -> before rest]} {} {
        set end 0
        while {[set end [string first \] $rest $end+1]] > 0 && ![info complete [string range $rest 0 $end]]} {}
        if {$end < 0} {fail "a `\]` is missing in $condition"}
        lappend commands [string range $rest 0 $end]
        append watched $before "\[set ${results}([llength $commands]) [lindex $commands end]\]"
        set rest [string range $rest $end+1 end]
    }
    set holds [uplevel 1 [list expr $watched$rest]]
    set values [array get $results]
    unset -nocomplain $results
    if {$holds} return
    set facts [lmap number [lsort -integer [dict keys $values]] {
        format {%s is %s} [lindex $commands $number-1] [msxkit::excerpt [dict get $values $number]]
    }]
    foreach name [lsort -unique [regexp -all -inline {\$(?:::)?\w+(?:::\w+)*(?:\([^()[]*\))?} $condition]] {
        if {![catch {uplevel 1 [list subst $name]} value]} {lappend facts "$name is [msxkit::excerpt $value]"}
    }
    fail "expected [string trim $condition][expr {[llength $facts] ? ", but [join $facts {, }]" : ""}]"
}

proc msxkit::unique {stem} {
    return ::msxkit::${stem}_[incr ::msxkit::serial]
}

proc msxkit::excerpt {value} {
    expr {[string length $value] > 200 ? "[string range $value 0 199]..." : "$value"}
}
