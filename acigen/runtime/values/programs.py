"""How well-known programs, though they mostly read, can be made to write or run something."""

# These run whatever they are given, so no list of options makes them safe.
RUNNERS = frozenset(
    "ash awk bash busybox chroot csh dash doas ed env eval ex exec expect fish flock gawk gdb "
    "ionice ksh less lua make man mawk more nice node nohup nsenter parallel perl php powershell "
    "pwsh python python2 python3 ruby script sed setsid sh ssh stdbuf strace su sudo tclsh tee "
    "time timeout vi vim watch xargs zsh".split()
)

# These have subcommands that write, so an allow-list must name the ones it means.
SUITES = frozenset("apt docker git helm ip kubectl npm pip podman systemctl".split())

UNSAFE_EVERYWHERE = frozenset(
    "-delete -exec -execdir --delete --eval --exec --execute --in-place --log-file --outfile "
    "--output-file --remove --write".split()
)

# For any other program, --output is taken to name a file.
OUTPUT_IS_A_FORMAT = frozenset("aws az df findmnt helm journalctl kubectl lsblk systemctl".split())

# By program, or by program and subcommand. A final * stands for any ending.
UNSAFE_OPTIONS = {
    "curl": "-o -O -T -d -F -X -K -c -D -J -Q --output* --remote-name* --upload-file --data* "
    "--form* --json --request --config --cookie-jar --dump-header --trace* --stderr --libcurl "
    "--etag-save --hsts --alt-svc --quote --write-out -w --expand-* --create-dirs",
    "date": "-s --set",
    "dmesg": "-c -C -D -E -n --clear --read-clear --console-*",
    "docker": "-H --host --config --context",
    "file": "-C --compile",
    "find": "-ok -okdir -fls -fprint*",
    "git": "--output --ext-diff --textconv --upload-pack --receive-pack --exec --exec-path "
    "--config-env --open-files-in-pager --filters",
    "git branch": "-d -D -m -M -c -C -f -u --delete --move --copy --force --set-upstream-to "
    "--unset-upstream --edit-description",
    "git grep": "-O",
    "git ls-remote": "-u",
    "git reflog": "expire delete drop write",
    "git tag": "-d -a -s -f -m --delete --force",
    "helm": "--post-renderer* --kubeconfig --kube-* --output-dir",
    "hostname": "-F -b --file --boot",
    "ip": "add append change del delete exec flush replace restore set -b -batch",
    "journalctl": "--vacuum-* --rotate --flush --sync --relinquish-var --smart-relinquish-var "
    "--setup-keys --update-catalog --cursor-file",
    "kubectl": "-s --kubeconfig --server --token --as* --raw --cache-dir --log-file* --log-dir "
    "--profile* --output-directory",
    "lsof": "-D",
    "rg": "-z --pre --hostname-bin --search-zip",
    "sar": "-o",
    "sort": "-o -T --output --compress-program --temporary-directory",
    "ss": "-K -D --kill --diag",
    "sysctl": "-w -p -f --write --load --system",
    "systemctl": "-H --host",
    "tar": "-x -c -r -u -A -I -F -g --extract --get --create --append --update --delete "
    "--concatenate --catenate --to-command --checkpoint* --use-compress-program --rsh-command "
    "--rmt-command --info-script --new-volume-script --index-file --volno-file",
    "tcpdump": "-w -z -Z",
    "tree": "-o -R",
}

# One more operand names a file, a branch or a setting to write.
MOST_OPERANDS = {
    "date": 0,
    "git branch": 0,
    "git remote": 0,
    "git tag": 0,
    "hostname": 0,
    "ifconfig": 1,
    "mount": 0,
    "uniq": 1,
    "xxd": 1,
}
