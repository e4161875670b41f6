// The page's only way to the outside. A file that `throng replay --html` wrote puts its own in place of the server's.

/**
 * @typedef {object} Stream
 * @property {(message: unknown) => void} send sends JSON. The last message is sent again after a lost connection
 * @property {() => void} close
 */

export const backend = {
  /**
   * Calls /api/NAME. It throws an Error whose message is for the user.
   * @param {string} name
   * @param {object} [data] a file is sent as it is, and anything else as JSON
   * @returns {Promise<any>}
   */
  async call(name, data = {}) {
    const [type, body] = data instanceof Blob ? ['application/octet-stream', data] : ['application/json', JSON.stringify(data)];
    const response = await fetch(`/api/${name}`, { method: 'POST', headers: { 'Content-Type': type }, body });
    const answer = response.ok ? await response.json() : { error: await response.text() };
    if ('error' in answer) throw new Error(answer.error);
    return answer.result;
  },

  /**
   * Keeps a websocket to /api/NAME open. Text is handed on as JSON, and anything else as an ArrayBuffer.
   * @param {string} name
   * @param {(message: any) => void} onMessage
   * @param {() => void} [onLost]
   * @returns {Stream}
   */
  stream(name, onMessage, onLost) {
    /** @type {WebSocket} */
    let socket;
    let last = '';
    let closed = false;
    const connect = () => {
      if (closed) return;
      socket = new WebSocket(`ws://${location.host}/api/${name}`);
      socket.binaryType = 'arraybuffer';
      socket.onopen = () => (closed ? socket.close() : last && socket.send(last));
      socket.onmessage = ({ data }) => closed || onMessage(typeof data === 'string' ? JSON.parse(data) : data);
      socket.onclose = () => {
        if (!closed) onLost?.();
        setTimeout(connect, 1000);
      };
    };
    connect();
    return {
      send(message) {
        last = JSON.stringify(message);
        if (socket.readyState === WebSocket.OPEN) socket.send(last);
      },
      close() {
        closed = true;
        if (socket.readyState === WebSocket.OPEN) socket.close();
      },
    };
  },

  /**
   * Returns the address of a picture that the studio serves under /api/.
   * @param {string} path with its query
   */
  picture: (path) => `/api/${path}`,
};
