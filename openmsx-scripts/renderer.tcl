# For a test that runs without a renderer. A command that needs one ends the run, and msxkit starts it again with one.

proc msxkit::need_renderer {what} {
    finish unrendered $what
    error "`$what` needs a renderer"
}

proc msxkit::before_screenshot {args} {
    need_renderer screenshot
}

# It is the renderer that tells openMSX of a frame's end.
proc msxkit::before_after {command operation} {
    if {[lindex $command 1] eq "frame"} {need_renderer "after frame"}
}

proc msxkit::before_record {command operation} {
    if {[lindex $command 1] in {start toggle} && "-audioonly" ni $command} {need_renderer record}
}

foreach command {screenshot after record} {trace add execution ::$command enter msxkit::before_$command}
unset command
