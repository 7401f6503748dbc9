FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/endround && /opt/endround/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home endround && install -d -m 700 -o endround -g endround /var/lib/endround
COPY --from=build /opt/endround /opt/endround
# Not ENDROUND_DATABASE: a blank one from --env-file would override it, and put the database outside the volume.
ENV PATH=/opt/endround/bin:$PATH XDG_DATA_HOME=/var/lib
USER endround
WORKDIR /var/lib/endround
VOLUME /var/lib/endround
ENTRYPOINT ["endround"]
