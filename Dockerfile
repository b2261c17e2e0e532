FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir /src && rm -r /src && useradd --create-home --uid 1000 war
# A number, because Kubernetes cannot tell from a name that the user is not root.
USER 1000
ENV HOME=/home/war PORT=8501
WORKDIR /home/war

# Compile the kernel now. A host with another kind of processor compiles it again on first use.
RUN war simulate --games 1 && war replay --round-limit 1

EXPOSE 8501
HEALTHCHECK --start-period=30s CMD python -c "import os, urllib.request as web; \
base = os.environ.get('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/'); \
web.urlopen('http://127.0.0.1:' + os.environ['PORT'] + '/' + (base and base + '/') + '_stcore/health', timeout=5)"
CMD ["sh", "-c", "exec war dashboard --address 0.0.0.0 --port \"$PORT\" --no-browser"]
