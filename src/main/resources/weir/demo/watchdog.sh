# Reads process ids until the JVM's end of the pipe closes, which happens even on kill -9.
# Then it stops the last one named and removes the folder $1.
trap '' HUP INT QUIT TERM
while read -r line; do pid=$line; done
if [ -n "$pid" ] && kill -QUIT "$pid"; then
    tries=0
    while kill -0 "$pid" && [ $((tries += 1)) -le 80 ]; do
        # A server that has ended answers kill -0 until it is reaped, but has removed its pid file.
        [ -e "$1/data/postmaster.opts" ] && [ ! -e "$1/data/postmaster.pid" ] && break
        sleep 0.1
    done
fi
rm -rf -- "$1"
