# From the top of the checkout: DOCKER_BUILDKIT=1 docker build -f docker/Dockerfile -t judge .
# docs/docker.md is the manual.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/set-up.sh scripts/
RUN bash -c 'source scripts/set-up.sh && install_missing "${program_needs[@]}" dpkg-dev:dpkg-shlibdeps file:file'

# Only what the compiler reads, so that a change to a problem or a page compiles next to nothing.
COPY CMakeLists.txt CMakePresets.json ./
COPY checkers checkers
COPY judge judge
RUN cmake --preset default -DJUDGE_TESTS=OFF && ninja -C build -k0 judge-contest judge-sandbox

# The rest of the build runs the program, whose completions name the bundled problems.
COPY README.md ./
COPY docs docs
COPY generators generators
COPY problems problems
COPY reference reference
RUN ninja -C build

# The Debian package knows what the program needs, down to this release's shared libraries.
RUN cpack --preset deb -B /package && cd /package \
    && dpkg-deb --extract ./*.deb files \
    && dpkg-deb --show --showformat='${Depends}, ${Recommends}' ./*.deb >needs \
    && dpkg-deb --show --showformat='${Suggests}' ./*.deb >typesetter


# NATS, for compose.cluster.yaml.
FROM ${BASE} AS broker
RUN apt-get update -q \
    && DEBIAN_FRONTEND=noninteractive apt-get install -q --yes --no-install-recommends nats-server \
    && rm -rf /var/lib/apt/lists/*
COPY --chown=65534 docker/nats.conf /etc/judge-nats.conf
USER 65534:65534
EXPOSE 4222
ENTRYPOINT ["nats-server", "--config", "/etc/judge-nats.conf"]


FROM ${BASE} AS judge
# The languages besides C and C++, as their ids or as Debian's packages.
ARG LANGUAGES="python3 pypy3 default-jdk-headless"
# "no" leaves out XeTeX and its fonts, and with them the booklet and drawings in TikZ.
ARG TYPESETTER=yes
COPY --from=build /package/needs /package/typesetter /tmp/
COPY docker/language-packages judge/toolchain/languages.yaml /tmp/languages/
# Java's packages fail without a folder for their manuals, which slim images lack.
RUN export DEBIAN_FRONTEND=noninteractive && mkdir -p /usr/share/man/man1 && apt-get update -q \
    && packages=$(bash /tmp/languages/language-packages /tmp/languages/languages.yaml ${LANGUAGES}) \
    && apt-get satisfy -q --yes --no-install-recommends "$(cat /tmp/needs)" ${packages} \
    && { [ "${TYPESETTER}" = no ] || apt-get satisfy -q --yes --no-install-recommends "$(cat /tmp/typesetter)"; } \
    && rm -rf /var/lib/apt/lists/* /tmp/needs /tmp/typesetter /tmp/languages
# Not every base has useradd. A new volume takes its owner from the folder that it is mounted on.
# Under `--user`, someone else must reach a token that is mounted in /token, and write to /cache.
RUN echo 'judge:*:10001:10001::/nonexistent:/usr/sbin/nologin' >>/etc/passwd && echo 'judge:*:10001:' >>/etc/group \
    && install -d -o judge -g judge -m 700 /data /token /cache && chmod 711 /token && chmod 777 /cache
COPY --from=build /package/files/usr /usr

USER 10001:10001
ENV JUDGE_CACHE_DIR=/cache JUDGE_DATA_DIR=/data JUDGE_LISTEN=0.0.0.0:8080
# "no" is for a builder on which the sandbox cannot run.
ARG FILL_CACHE=yes
COPY --chown=judge docker/fill-cache /usr/libexec/judge/
RUN [ "${FILL_CACHE}" = no ] || bash /usr/libexec/judge/fill-cache

# The cache is a volume because eviction renames folders, which overlayfs refuses for those of an image.
VOLUME ["/data", "/cache"]
WORKDIR /work
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["judge", "ping"]
ENTRYPOINT ["judge"]
CMD ["serve"]
