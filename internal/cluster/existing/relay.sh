#!/bin/sh
# Joins each client of port 8080 to a connection that the harness makes to port 8081, through two named pipes.
# The harness first sends the token and either "queue", to hear of new clients, or the number of a client.
# It copies with tee, since the cat of busybox keeps a pipe locked while it waits for a socket.
# shellcheck disable=SC2016 # The inner shells expand these.
mkfifo queue

client='
mkfifo up.$$ down.$$
echo $$ >queue
exec 3<&0
tee <&3 >up.$$ &
tee <down.$$
kill $! 2>/dev/null
rm up.$$ down.$$'

harness='
read -r token what
[ "$token" = "$TOKEN" ] || exit
echo
[ "$what" != queue ] || exec tee 0<>queue
exec 3<&0
tee <&3 >"down.$what" &
tee <"up.$what"
kill $! 2>/dev/null'

nc -ll -p 8080 -e sh -c "$client" &
nc -ll -p 8081 -e sh -c "$harness" &
wait
