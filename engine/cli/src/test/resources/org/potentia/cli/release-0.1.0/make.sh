#!/usr/bin/env bash
# Writes the folders that commands.txt lists. Give the launcher of release 0.1.0.
set -euf
cd "$(dirname "$0")"

has_checkpoint() { [[ -d $1 && -n $(find "$1" -name '*.ckpt') ]]; }

while read -r folder line; do
  read -r -a words <<<"$line --out $folder"
  if [[ $folder == stopped-* ]]; then
    # The interpreter is slow enough to be stopped part of the way.
    POTENTIA_JAVA_OPTS=-Xint "$1" "${words[@]}" --threads 1 --checkpoint-seconds 0.3 >/dev/null &
    until has_checkpoint "$folder"; do sleep 0.05; done
    kill $!
    wait $! || true
  else
    "$1" "${words[@]}" >/dev/null
  fi
done <commands.txt

"$1" report power --pictures 1
# The page's last script is the charting library, which is large, and no test reads it.
sed -i '/^<script>/,$d' power/report.html
