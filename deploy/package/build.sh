#!/usr/bin/env bash
# Builds the release tarball and, where dpkg-dev is installed, the .deb.
set -euo pipefail
umask 022

usage() {
    cat <<'TEXT'
Usage: deploy/package/build.sh [--binary FILE] [--out DIR]

  --binary FILE  Package this keelson, which must run on this machine, instead of building one
  --out DIR      Where the packages go [default: target/package]

DEBFULLNAME and DEBEMAIL name the .deb's maintainer.
TEXT
}
refuse() {
    echo "error: $*" >&2
    exit 2
}

repository=$(cd "$(dirname "$0")/../.." && pwd)
binary='' out=$repository/target/package
while (($#)); do
    case $1 in
    -h | --help) usage && exit ;;
    --binary | --out) (($# > 1)) || refuse "$1 needs a path" ;;
    *) refuse "unknown argument $1; see --help" ;;
    esac
    if [[ $1 == --binary ]]; then binary=$2; else out=$2; fi
    shift 2
done

if [[ -z $binary ]]; then
    (cd "$repository" && cargo build --profile dist --locked --target-dir target)
    binary=$repository/target/dist/keelson
fi
[[ -f $binary && -x $binary ]] || refuse "$binary is not a program; --binary takes a built keelson"
binary=$(realpath "$binary")
[[ $("$binary" --version) =~ ^keelson\ ([^ ]+)$ ]] || refuse "$binary is not a keelson"
version=${BASH_REMATCH[1]}

mkdir -p "$out"
out=$(realpath "$out")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# With the commit's date on every file, the same binary gives the same packages.
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git -C "$repository" log -1 --format=%ct)}
export SOURCE_DATE_EPOCH

name=keelson-$version-$(uname -m)-linux
tree=$work/$name
made=()

tarball() {
    install -D --strip "$binary" "$tree/bin/keelson"
    mkdir "$tree/completions"
    "$binary" completions bash >"$tree/completions/keelson.bash"
    "$binary" completions zsh >"$tree/completions/_keelson"
    "$binary" completions fish >"$tree/completions/keelson.fish"
    # Only tracked files, so that no key or backup that lies in the checkout is shipped.
    git -C "$repository" ls-files -z LICENSE README.md docs examples \
        deploy/{grafana,helm,postgres,prometheus,systemd} |
        tar -C "$repository" --null --files-from=- -c | tar -C "$tree" -x --no-same-owner
    chmod -R u=rwX,go=rX "$tree"
    tar -C "$work" --sort=name --mtime="@$SOURCE_DATE_EPOCH" --owner=0 --group=0 --numeric-owner \
        -c "$name" | gzip -n >"$out/$name.tar.gz"
    made+=("$name.tar.gz")
}

deb() {
    local root=$work/debian/keelson source=$repository/deploy/package/debian
    local share=$root/usr/share doc=$root/usr/share/doc/keelson
    # To dpkg, a pre-release sorts before its release only with a tilde.
    local release=${version/-/\~}
    local maintainer="${DEBFULLNAME:-Keelson} <${DEBEMAIL:-keelson@example.org}>"

    install -D "$tree/bin/keelson" "$root/usr/bin/keelson"
    install -Dm644 -t "$root/lib/systemd/system" "$tree"/deploy/systemd/*.service
    install -Dm644 -t "$root/etc/keelson" "$tree"/deploy/systemd/*.env
    install -Dm644 "$tree/completions/keelson.bash" "$share/bash-completion/completions/keelson"
    install -Dm644 -t "$share/zsh/vendor-completions" "$tree/completions/_keelson"
    install -Dm644 -t "$share/fish/vendor_completions.d" "$tree/completions/keelson.fish"
    install -Dm644 "$source/lintian-overrides" "$share/lintian/overrides/keelson"
    install -Dm644 -t "$doc" "$source/copyright" "$tree/README.md"
    cp -R "$tree"/{docs,examples,deploy} "$doc"
    rm -r "$doc"/deploy/{helm,systemd}
    printf 'keelson (%s) stable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' "$release" \
        "$version" "$maintainer" "$(date -uR -d "@$SOURCE_DATE_EPOCH")" >"$work/debian/changelog"
    gzip -9n <"$work/debian/changelog" >"$doc/changelog.gz"

    install -D -t "$root/DEBIAN" "$source"/{postinst,prerm,postrm}
    (cd "$root" && find etc -type f -printf '/%p\n' | sort >DEBIAN/conffiles)
    (cd "$root" && find lib usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
    cp "$source/control" "$work/debian"
    (cd "$work" && dpkg-shlibdeps "$root/usr/bin/keelson")
    (cd "$work" && dpkg-gencontrol -P"$root" -DMaintainer="$maintainer")

    made+=("keelson_${release}_$(dpkg --print-architecture).deb")
    dpkg-deb --root-owner-group --build "$root" "$out/${made[-1]}" >/dev/null
}

tarball
if command -v dpkg-shlibdeps >/dev/null; then
    deb
else
    echo "No .deb was built, because dpkg-dev is not installed." >&2
fi
(cd "$out" && sha256sum "${made[@]}" >SHA256SUMS)
printf '%s\n' "${made[@]/#/"$out/"}" "$out/SHA256SUMS"
